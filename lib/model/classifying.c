#include "model/classifying.h"

#include <errno.h>
#include <stdlib.h>

#include "base/output_file.h"
#include "base/resource.h"
#include "model/binding.h"
#include "model/model.h"
#include "model/predictions.h"

struct classifying {
    const char *path;
    bool keep, info;
    struct model *model;
    GArray *features;
    size_t predicted; /* the probabilities' columns follow it */
};

static const char *bundled_model;

static const struct option_spec common_options[] = {
    { .name = "keep",
      .type = OPTION_FLAG,
      .offset = offsetof(struct classifying, keep),
      .help = "keep the features" },
    { .name = "info",
      .type = OPTION_FLAG,
      .offset = offsetof(struct classifying, info),
      .help = "describe the model, and read no stream" },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct classifying *self = stage_state(stage);
    g_autofree char *path = self->path ? g_strdup(self->path) : resource_path(bundled_model);

    self->model = model_load(path, error);
    if (!self->model)
        return false;
    stage_record(stage, "model", self->model->hash);
    if (self->info) {
        g_autofree char *text = model_describe(self->model);

        if ((fputs(text, stdout) < 0 || fflush(stdout) != 0) && errno != EPIPE)
            return fail_to_write(error, "standard output", errno);
        exit(0); /* like --help, it writes no stream */
    }
    return true;
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    struct classifying *self = stage_state(stage);
    const char *synthetic = attributes_get(self->model->header->attributes, "synthetic");
    g_autofree bool *dropped = g_new0(bool, in->count);

    self->features = bind_features(self->model->header, in, error);
    if (!self->features)
        return false;
    /* The unused part of a set of features would bury the answer. */
    for (size_t i = 0; attributes_get(in->attributes, "features") && i < in->count; i++)
        dropped[i] = in->columns[i].role == ROLE_FEATURE && !self->keep;
    for (guint i = 0; i < self->features->len; i++)
        dropped[g_array_index(self->features, struct feature, i).column] = !self->keep;
    for (size_t i = 0; i < in->count; i++)
        if (in->columns[i].role == ROLE_CARRIED)
            header_keep(out, in, i);
    self->predicted = predictions_add_columns(out, self->model->classes);
    for (size_t i = 0; i < in->count; i++)
        if (in->columns[i].role != ROLE_CARRIED && !dropped[i])
            header_keep(out, in, i);
    if (synthetic)
        attributes_set(out->attributes, "synthetic", synthetic);
    return true;
}

/* In the header, these would keep the predictions of different models from being joined. */
static bool on_segment(struct stage *stage, const struct segment *segment, GError **error)
{
    const struct classifying *self = stage_state(stage);
    OWNED(segment) passed = segment_copy(segment);

    for (GTreeNode *node = g_tree_node_first(self->model->output_attributes); node;
         node = g_tree_node_next(node))
        attributes_set(passed->attributes, g_tree_node_key(node), g_tree_node_value(node));
    stage_emit_segment(stage, passed);
    return true;
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    const struct classifying *self = stage_state(stage);
    size_t count = self->features->len, classes = self->model->class_count;
    g_autofree float *buffers = g_new(float, count * in->rows);
    g_autofree const float **columns = g_new(const float *, count);
    struct dataset data = { in->rows, count, .columns = columns };
    g_autofree float *all = g_try_new(float, in->rows *classes);

    for (size_t i = 0; i < count; i++)
        columns[i] = feature_read(&g_array_index(self->features, struct feature, i), in,
                                  buffers + i * in->rows);
    if (!all || !model_predict(self->model, &data, all))
        return fail(error, "there is not enough memory to apply the model");

    /* Rows grow by their probabilities, so a block may leave as several. */
    for (size_t from = 0, most = 16384 / classes; from < in->rows; from += most) {
        size_t rows = MIN(most, in->rows - from), first = stage_add_rows(stage, rows);
        struct block *out = stage_output(stage);

        block_carry(out, first, in, from, rows);
        for (size_t i = 0; i < rows; i++) {
            const float *probabilities = all + (from + i) * classes;

            if (dataset_has_values(&data, from + i))
                predictions_set(out, self->predicted, first + i,
                                model_decide(self->model, probabilities), probabilities);
        }
    }
    return true;
}

static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    const struct classifying *self = stage_state(stage);

    for (guint i = 0; i < self->features->len; i++) {
        const struct feature *feature = &g_array_index(self->features, struct feature, i);

        if (feature->unknown)
            stage_note(stage, "%s; it counted as missing", feature->unknown);
    }
    return true;
}

static void on_close(struct stage *stage)
{
    struct classifying *self = stage_state(stage);

    g_clear_pointer(&self->features, g_array_unref);
    model_free(self->model);
}

int classifying_main(const char *name, const char *summary, const char *bundled, int argc,
                     char **argv)
{
    const struct option_spec options[] = {
        { .name = "MODEL",
          .operand = true,
          .required = !bundled,
          .type = OPTION_PATH,
          .offset = offsetof(struct classifying, path),
          .help = bundled ? "a file from train-sink, instead of the bundled model"
                          : "a file from train-sink" },
        { .type = OPTION_GROUP, .group = common_options },
        { 0 },
    };
    const struct stage_spec spec = {
        .name = name,
        .summary = summary,
        .accepts = NAMES("features", "table"),
        .produces = "predictions",
        .options = options,
        .state_size = sizeof(struct classifying),
        .on_start = on_start,
        .on_header = on_header,
        .on_segment = on_segment,
        .on_block = on_block,
        .on_end = on_end,
        .on_close = on_close,
    };

    bundled_model = bundled;
    return stage_main(&spec, argc, argv);
}
