/* Features in order of how much they tell about the class. */
#include "evaluate/ranking_output.h"
#include "model/learner_options.h"
#include "model/watcher.h"
#include "stage/stage.h"

struct rank_sink {
    int by;
    int64_t top;
    bool csv, json;
    const char *path;
    struct collector_settings columns;
    struct learner_settings forest;

    FILE *out;
    struct collector *collector;
};

#define FIELD(name) offsetof(struct rank_sink, name)

static const struct option_spec options[] = {
    { .name = "by",
      .type = OPTION_CHOICE,
      .offset = FIELD(by),
      .choices = rank_measure_names,
      .fallback = "gain",
      .help = "the measure that sets the order" },
    { .name = "top",
      .type = OPTION_INTEGER,
      .offset = FIELD(top),
      .min = 1,
      .max = DATASET_MAX_FEATURES,
      .help = "list only this many features" },
    { .name = "csv", .type = OPTION_FLAG, .offset = FIELD(csv), .help = "write CSV" },
    { .name = "json", .type = OPTION_FLAG, .offset = FIELD(json), .help = "write JSON" },
    OUTPUT_OPTION(FIELD(path)),
    { .type = OPTION_GROUP, .group = collector_options, .offset = FIELD(columns) },
    { .name = "seed",
      .type = OPTION_INTEGER,
      .offset = FIELD(forest.seed),
      .fallback = "1",
      .help = "the seed of the forest" },
    { .name = "threads",
      .type = OPTION_INTEGER,
      .offset = FIELD(forest.threads),
      .min = 1,
      .max = 1024,
      .help = "use this many cores instead of all" },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct rank_sink *self = stage_state(stage);

    if (self->csv && self->json)
        return fail_usage(error, "give --csv or --json, not both");
    self->forest.learner = LEARNER_FOREST;
    self->out = stage_open_file(stage, self->path, error);
    return self->out != NULL;
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    struct rank_sink *self = stage_state(stage);

    self->collector = collector_new(in, &self->columns, error);
    return self->collector != NULL;
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    return collector_add(((struct rank_sink *)stage_state(stage))->collector, in, error);
}

static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    struct rank_sink *self = stage_state(stage);
    const struct collection *all = failure ? NULL : collector_finish(self->collector, error);

    if (!all)
        return false;

    struct fit_watcher watcher = training_watcher(stage);
    g_autofree char *correlated_with = NULL;
    g_autofree double *class_values = choose_class_values(all, &correlated_with);
    g_autofree struct feature_rank *ranks =
        rank_features(&all->data, class_values, &self->forest, &watcher, error);
    size_t count = all->data.feature_count;
    struct ranked_features ranked = { all, ranks, self->top ? MIN(count, (size_t)self->top) : count,
                                      correlated_with };

    if (!ranks)
        return false;
    rank_sort(ranks, count, self->by);
    if (self->json)
        ranking_write_json(self->out, &ranked);
    else if (self->csv)
        ranking_write_csv(self->out, &ranked);
    else
        ranking_write_text(self->out, &ranked);
    return true;
}

static void on_close(struct stage *stage)
{
    collector_free(((struct rank_sink *)stage_state(stage))->collector);
}

static const struct stage_spec spec = {
    .name = "rank-sink",
    .summary = "rank features by how much they tell about the class",
    .kind = STAGE_SINK,
    .accepts = NAMES("features", "table"),
    .options = options,
    .state_size = sizeof(struct rank_sink),
    .sees_segment_columns = true,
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
