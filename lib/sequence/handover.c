#include "sequence/handover.h"

#include "hmm/json.h"
#include "hmm/train.h"
#include "sequence/source.h"

_Static_assert(DATASET_MAX_CLASSES <= HMM_MAX_STATES, "every class needs a state");

static void count_classes(struct hmm *model, const struct collection *all)
{
    size_t rows = all->data.row_count;
    g_autofree int16_t *labels = g_new(int16_t, rows);
    g_autofree size_t *starts = g_new(size_t, rows);
    struct hmm_data data = { .observations = (double[]){ 0 }, .rows = rows, .starts = starts };

    for (size_t row = 0; row < rows; row++) {
        labels[row] = (int16_t)all->data.classes[row];
        if (row == 0 || all->run_of[row] != all->run_of[row - 1])
            starts[data.sequences++] = row;
    }
    hmm_train_supervised(model, &data, labels, 1);
}

void hmm_hand_on(const struct collection *all, GTree *attributes)
{
    OWNED(hmm) model = hmm_new(all->class_names);

    model->hop = header_seconds(all->header, "hop");
    model->window = header_seconds(all->header, "window");
    if (model->hop == 0)
        return;
    count_classes(model, all);
    hmm_add_classifier(model, model->start);

    g_autoptr(json_t) json = hmm_to_json(model);
    g_autofree char *text = json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(4));

    attributes_set(attributes, HMM_ATTRIBUTE, text);
}
