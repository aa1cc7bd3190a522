#include "sequence/handover.h"

#include "hmm/json.h"
#include "hmm/train.h"
#include "sequence/source.h"

_Static_assert(DATASET_MAX_CLASSES <= HMM_MAX_STATES, "every class needs a state");

bool rows_go_on(const struct collection *all, struct subset rows, size_t index)
{
    size_t row = subset_row(rows, index);

    return index > 0 && subset_row(rows, index - 1) + 1 == row &&
           all->run_of[row - 1] == all->run_of[row];
}

static void count_classes(struct hmm *model, const struct collection *all, const uint32_t *classes,
                          struct subset rows)
{
    g_autofree int16_t *labels = g_new(int16_t, rows.count);
    g_autofree size_t *starts = g_new(size_t, rows.count);
    struct hmm_data data = { .observations = (double[]){ 0 },
                             .rows = rows.count,
                             .starts = starts };

    for (size_t i = 0; i < rows.count; i++) {
        labels[i] = (int16_t)classes[subset_row(rows, i)];
        if (!rows_go_on(all, rows, i))
            starts[data.sequences++] = i;
    }
    hmm_train_supervised(model, &data, labels, 1);
}

char *hmm_handed_text(const struct hmm *model)
{
    g_autoptr(json_t) json = hmm_to_json(model);

    return json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(7));
}

char *hmm_hand_on(const struct collection *all, const uint32_t *classes, struct subset rows,
                  double memory, const char *background)
{
    OWNED(hmm) model = hmm_new(all->class_names);

    model->hop = header_seconds(all->header, "hop");
    model->window = header_seconds(all->header, "window");
    model->memory = memory;
    model->background = hmm_find_name(model->names, background);
    count_classes(model, all, classes, rows);
    hmm_add_classifier(model, model->start);
    return hmm_handed_text(model);
}
