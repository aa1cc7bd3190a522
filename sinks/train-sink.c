/* Fits a learner to a stream's labelled rows and saves the model. */
#include "evaluate/experiment.h"
#include "model/learner_options.h"
#include "model/model.h"
#include "model/watcher.h"
#include "sequence/handover.h"
#include "sequence/source.h"

struct train_sink {
    const char *path;
    struct learner_settings learner;
    struct collector_settings columns;
    struct protocol protocol; /* of auto */
    struct smoothing smoothing;
    double threshold;
    FILE *out;
    struct experiment *experiment;
};

static const struct option_spec options[] = {
    { .name = "output",
      .letter = 'o',
      .type = OPTION_PATH,
      .offset = offsetof(struct train_sink, path),
      .value = "MODEL",
      .required = true,
      .help = "write the model to this file" },
    { .name = "learner",
      .type = OPTION_CHOICE,
      .offset = offsetof(struct train_sink, learner.learner),
      .choices = learner_names,
      .fallback = "bagtree",
      .value = "LEARNER",
      .help = "what to fit" },
    { .type = OPTION_GROUP,
      .offset = offsetof(struct train_sink, smoothing),
      .group = smoothing_options },
    { .name = "threshold",
      .type = OPTION_REAL,
      .offset = offsetof(struct train_sink, threshold),
      .min = 0.01,
      .max = 0.99,
      .value = "P",
      .help = "have the model answer the background unless the other classes together pass this "
              "probability; hmm ignores it" },
    { .type = OPTION_GROUP,
      .offset = offsetof(struct train_sink, columns),
      .group = collector_options },
    { .type = OPTION_GROUP,
      .offset = offsetof(struct train_sink, learner),
      .group = learner_options },
    { .type = OPTION_GROUP,
      .offset = offsetof(struct train_sink, protocol),
      .group = grouping_options },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct train_sink *self = stage_state(stage);

    if (!smoothing_check(&self->smoothing, stage, error))
        return false;
    self->out = stage_open_file(stage, self->path, error);
    return self->out != NULL;
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    struct train_sink *self = stage_state(stage);

    self->experiment = experiment_new(in, self->columns, &self->protocol, &self->smoothing, error);
    return self->experiment != NULL;
}

static bool on_segment(struct stage *stage, const struct segment *segment, GError **error)
{
    experiment_segment(((struct train_sink *)stage_state(stage))->experiment, segment);
    return true;
}

static bool on_break(struct stage *stage, GError **error)
{
    experiment_break(((struct train_sink *)stage_state(stage))->experiment);
    return true;
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    return experiment_add(((struct train_sink *)stage_state(stage))->experiment, in, error);
}

static bool save(struct stage *stage, const struct model *model, GError **error)
{
    const struct train_sink *self = stage_state(stage);
    g_autoptr(GByteArray) bytes = model_pack(model, error);
    g_autofree char *rows = model_describe_rows(model);

    if (!bytes)
        return false;
    fwrite(bytes->data, 1, bytes->len, self->out);
    stage_note(stage, "%s learned from %s", learner_names[self->learner.learner], rows);
    if (self->smoothing.automatic)
        stage_note(stage, "hmm will smooth with memory %g", self->smoothing.memory);
    return true;
}

/* Gathers the rows, and makes the choices that are left to auto. */
static const struct collection *prepare(struct train_sink *self, const struct fit_watcher *watcher,
                                        GError **error)
{
    if (self->learner.learner != LEARNER_AUTO && !self->smoothing.automatic)
        return collector_finish(self->experiment->collector, error);
    if (!experiment_gather(self->experiment, error))
        return NULL;

    struct method method = experiment_method(self->experiment, &self->learner);

    if (!method_settle(&method, dataset_all(method.data), watcher, error))
        return NULL;
    self->learner = method.settings;
    self->smoothing.memory = method.smoothing.memory;
    return self->experiment->collection;
}

static void hand_on(const struct smoothing *smoothing, const struct collection *all,
                    struct model *model)
{
    g_autofree char *text = hmm_hand_on(all, all->data.classes, dataset_all(&all->data),
                                        smoothing->memory, smoothing->background);

    attributes_set(model->output_attributes, HMM_ATTRIBUTE, text);
}

static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    struct train_sink *self = stage_state(stage);
    struct fit_watcher watcher = training_watcher(stage);
    const struct collection *all = failure ? NULL : prepare(self, &watcher, error);

    if (!all || !smoothing_check_background(&self->smoothing, stage, all->class_names, error))
        return false;

    struct classifier *classifier =
        learner_fit(&all->data, dataset_all(&all->data), &self->learner, &watcher, error);

    if (!classifier)
        return false;

    OWNED(model) model = model_new(all, &self->learner, classifier);

    if (self->threshold > 0) {
        model->threshold = self->threshold;
        if (!model_set_background(model, self->smoothing.background))
            return fail_usage(error, "--threshold needs a --background that is one of the classes");
    }
    if (smoothing_suits(all->header))
        hand_on(&self->smoothing, all, model);
    return save(stage, model, error);
}

static void on_close(struct stage *stage)
{
    experiment_free(((struct train_sink *)stage_state(stage))->experiment);
}

static const struct stage_spec spec = {
    .name = "train-sink",
    .summary = "fit a learner to labelled rows and save the model",
    .kind = STAGE_SINK,
    .accepts = NAMES("features", "table"),
    .options = options,
    .state_size = sizeof(struct train_sink),
    .sees_segment_columns = true,
    .on_start = on_start,
    .on_header = on_header,
    .on_segment = on_segment,
    .on_break = on_break,
    .on_block = on_block,
    .on_end = on_end,
    .on_close = on_close,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
