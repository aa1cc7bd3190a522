/* Each row's prediction by a model that was trained on the other folds. */
#include "evaluate/cross_validation.h"
#include "evaluate/experiment.h"
#include "model/learner_options.h"
#include "model/predictions.h"
#include "model/watcher.h"
#include "stage/held_stream.h"

struct crossval {
    struct learner_settings settings;
    struct protocol protocol;
    struct smoothing smoothing;
    struct collector_settings columns;

    struct experiment *experiment;
    struct held_stream *held;
    struct outcomes *outcomes;
    size_t predicted_column; /* the probabilities follow it */
};

#define FIELD(name) offsetof(struct crossval, name)

static const struct option_spec options[] = {
    { .name = "learner",
      .type = OPTION_CHOICE,
      .offset = FIELD(settings.learner),
      .choices = learner_names,
      .fallback = "bagtree",
      .value = "L",
      .help = "what to train in each fold" },
    { .type = OPTION_GROUP, .group = protocol_options, .offset = FIELD(protocol) },
    { .type = OPTION_GROUP, .group = lagged_smoothing_options, .offset = FIELD(smoothing) },
    { .type = OPTION_GROUP, .group = collector_options, .offset = FIELD(columns) },
    { .type = OPTION_GROUP, .group = learner_options, .offset = FIELD(settings) },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct crossval *self = stage_state(stage);

    return protocol_check(&self->protocol, stage, error) &&
           smoothing_check(&self->smoothing, stage, error);
}

/* Columns made from the segment have no source, and stay in the segment. */
static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    struct crossval *self = stage_state(stage);

    for (size_t i = 0; i < in->count; i++) {
        const struct column *column = &in->columns[i];

        if (column->source != NO_COLUMN &&
            (column->role == ROLE_CARRIED || g_strcmp0(column->name, self->columns.label) == 0 ||
             g_strcmp0(column->name, self->protocol.group) == 0)) {
            size_t kept = header_keep(out, in, i);

            out->columns[kept].role = ROLE_CARRIED;
        }
    }
    self->held = held_stream_new(out);
    self->columns.keeps_unlabelled = true;
    self->experiment = experiment_new(in, self->columns, &self->protocol, &self->smoothing, error);
    return self->experiment != NULL;
}

static bool on_segment(struct stage *stage, const struct segment *segment, GError **error)
{
    struct crossval *self = stage_state(stage);

    experiment_segment(self->experiment, segment);
    held_stream_add(self->held, (struct frame){ .kind = FRAME_SEGMENT, .segment = segment });
    return true;
}

static bool on_gap(struct stage *stage, const struct gap *gap, GError **error)
{
    struct crossval *self = stage_state(stage);

    experiment_break(self->experiment);
    held_stream_add(self->held, (struct frame){ .kind = FRAME_GAP, .gap = *gap });
    return true;
}

static bool on_tick(struct stage *stage, int64_t time, GError **error)
{
    struct crossval *self = stage_state(stage);

    if (self->held)
        held_stream_add(self->held, (struct frame){ .kind = FRAME_TICK, .tick = time });
    return true;
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    struct crossval *self = stage_state(stage);

    held_stream_add(self->held, (struct frame){ .kind = FRAME_BLOCK, .block = in });
    return experiment_add(self->experiment, in, error);
}

/* eval-sink repeats the account when it scores what comes of these predictions. */
static void pass_on_account(struct stage *stage, const struct protocol_account *account)
{
    g_autoptr(GString) cautions = g_string_new(NULL);

    for (guint i = 0; account->cautions && i < account->cautions->len; i++)
        g_string_append_printf(cautions, "%s%s", i ? " " : "", (char *)account->cautions->pdata[i]);
    stage_record(stage, "protocol", account->description);
    if (cautions->len > 0) {
        stage_record(stage, "cautions", cautions->str);
        stage_note(stage, "%s", cautions->str);
    }
}

static bool begin(struct stage *stage, GError **error)
{
    struct crossval *self = stage_state(stage);
    struct header *out = header_copy(held_stream_header(self->held));

    pass_on_account(stage, &self->experiment->account);
    self->predicted_column =
        predictions_add_columns(out, self->experiment->collection->class_names);
    return stage_begin(stage, out, error);
}

static void fill_row(void *context, size_t row, struct block *out, size_t out_row)
{
    const struct crossval *self = context;
    const struct outcomes *outcomes = self->outcomes;

    if (dataset_has_values(&self->experiment->collection->data, row))
        predictions_set(out, self->predicted_column, out_row, outcomes->predicted[row],
                        outcomes->probabilities + row * outcomes->classes);
}

static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    struct crossval *self = stage_state(stage);

    if (failure || !experiment_gather(self->experiment, error) ||
        !smoothing_check_background(&self->smoothing, stage,
                                    self->experiment->collection->class_names, error) ||
        !experiment_split(self->experiment, &self->settings, error) || !begin(stage, error))
        return false;

    struct method method = experiment_method(self->experiment, &self->settings);
    struct fit_watcher watcher = training_watcher(stage);

    self->outcomes = cross_validate(&method, self->experiment->partition, NULL, &watcher, error);
    if (!self->outcomes)
        return false;
    average_repeats(&method, self->outcomes);
    held_stream_send(self->held, stage, fill_row, self);
    return true;
}

static void on_close(struct stage *stage)
{
    struct crossval *self = stage_state(stage);

    outcomes_free(self->outcomes);
    held_stream_free(self->held);
    experiment_free(self->experiment);
}

static const struct stage_spec spec = {
    .name = "crossval",
    .summary = "predict each row with a model that has not seen its participant",
    .accepts = NAMES("features", "table"),
    .produces = "predictions",
    .options = options,
    .state_size = sizeof(struct crossval),
    .sees_segment_columns = true,
    .begins_late = true,
    .on_start = on_start,
    .on_header = on_header,
    .on_segment = on_segment,
    .on_gap = on_gap,
    .on_tick = on_tick,
    .on_block = on_block,
    .on_end = on_end,
    .on_close = on_close,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
