/* Fits a learner to a stream's labelled rows and saves the model. */
#include "model/learner_options.h"
#include "model/model.h"
#include "stage/stage.h"

struct train_sink {
    const char *path;
    struct learner_settings learner;
    struct collector_settings columns;
    FILE *out;
    struct collector *collector;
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
      .offset = offsetof(struct train_sink, columns),
      .group = collector_options },
    { .type = OPTION_GROUP,
      .offset = offsetof(struct train_sink, learner),
      .group = learner_options },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct train_sink *self = stage_state(stage);

    self->out = stage_open_file(stage, self->path, error);
    return self->out != NULL;
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    struct train_sink *self = stage_state(stage);

    self->collector = collector_new(in, &self->columns, error);
    return self->collector != NULL;
}

static bool on_segment(struct stage *stage, const struct segment *segment, GError **error)
{
    collector_segment(((struct train_sink *)stage_state(stage))->collector, segment);
    return true;
}

static bool on_break(struct stage *stage, GError **error)
{
    collector_break(((struct train_sink *)stage_state(stage))->collector);
    return true;
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    return collector_add(((struct train_sink *)stage_state(stage))->collector, in, error);
}

static bool show_progress(void *stage, double done, double total)
{
    stage_progress(stage, "training", done, total);
    return stage_running(stage);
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
    return true;
}

static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    struct train_sink *self = stage_state(stage);
    const struct collection *all = failure ? NULL : collector_finish(self->collector, error);
    struct fit_watcher watcher = { show_progress, stage };

    if (!all)
        return false;

    struct classifier *classifier =
        learner_fit(&all->data, dataset_all(&all->data), &self->learner, &watcher, error);

    if (!classifier)
        return false;

    OWNED(model) model = model_new(all, &self->learner, classifier);

    return save(stage, model, error);
}

static void on_close(struct stage *stage)
{
    collector_free(((struct train_sink *)stage_state(stage))->collector);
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
