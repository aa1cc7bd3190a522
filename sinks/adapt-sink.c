/* Fits a model to one person, from a few labelled minutes. */
#include "base/resource.h"
#include "model/adapt.h"
#include "model/watcher.h"

struct adapt_sink {
    const char *base, *path;
    int64_t seed;
    struct collector_settings columns;
    FILE *out;
    struct model *model;
    struct collector *collector;
};

#define FIELD(name) offsetof(struct adapt_sink, name)

static const struct option_spec options[] = {
    { .name = "MODEL",
      .operand = true,
      .type = OPTION_PATH,
      .offset = FIELD(base),
      .help = "a model of trees from train-sink, instead of the bundled model" },
    { .name = "output",
      .letter = 'o',
      .type = OPTION_PATH,
      .offset = FIELD(path),
      .value = "FILE",
      .required = true,
      .help = "write the adapted model to this file" },
    { .name = "label",
      .type = OPTION_TEXT,
      .offset = FIELD(columns.label),
      .fallback = "label",
      .value = "COLUMN",
      .help = "the column that holds the classes" },
    { .name = "seed",
      .type = OPTION_INTEGER,
      .offset = FIELD(seed),
      .fallback = "1",
      .help = "the seed of every random choice" },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct adapt_sink *self = stage_state(stage);
    g_autofree char *path = self->base ? g_strdup(self->base) : resource_path(MODEL_BUNDLED);

    self->model = model_load(path, error);
    if (!self->model)
        return false;
    if (!model_check_adaptable(self->model, error)) {
        g_prefix_error(error, "%s ", path);
        return false;
    }
    self->out = stage_open_file(stage, self->path, error);
    return self->out != NULL;
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    struct adapt_sink *self = stage_state(stage);

    self->columns.trained = self->model->header;
    self->columns.classes = self->model->classes;
    self->collector = collector_new(in, &self->columns, error);
    return self->collector != NULL;
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    return collector_add(((struct adapt_sink *)stage_state(stage))->collector, in, error);
}

static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    struct adapt_sink *self = stage_state(stage);
    struct fit_watcher watcher = training_watcher(stage);
    const struct collection *own = failure ? NULL : collector_finish(self->collector, error);

    if (!own || !model_adapt(self->model, own, self->seed, &watcher, error))
        return false;

    g_autoptr(GByteArray) bytes = model_pack(self->model, error);

    if (!bytes)
        return false;
    fwrite(bytes->data, 1, bytes->len, self->out);
    stage_note(stage, "adapted to %s", attributes_get(self->model->settings, ADAPTED_SETTING));
    return true;
}

static void on_close(struct stage *stage)
{
    struct adapt_sink *self = stage_state(stage);

    collector_free(self->collector);
    model_free(self->model);
}

static const struct stage_spec spec = {
    .name = "adapt-sink",
    .summary = "fit a model to one person from a few labelled minutes",
    .kind = STAGE_SINK,
    .accepts = NAMES("features", "table"),
    .options = options,
    .state_size = sizeof(struct adapt_sink),
    .on_start = on_start,
    .on_header = on_header,
    .on_block = on_block,
    .on_end = on_end,
    .on_close = on_close,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
