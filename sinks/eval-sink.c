/* Scores learners by cross-validation, or a stream's own predictions. */
#include <string.h>

#include "evaluate/scorer.h"
#include "evaluate/trial.h"
#include "model/learner_options.h"
#include "model/watcher.h"
#include "report/evaluation_section.h"
#include "report/page.h"

struct eval_sink {
    const char *learner_list, *path, *report_path;
    bool json;
    struct trial trial;
    struct protocol protocol;
    struct smoothing smoothing;
    struct collector_settings columns;

    FILE *out, *report;
    const struct header *in;
    struct experiment *experiment; /* one of these two */
    struct scorer *scorer;
};

#define FIELD(name) offsetof(struct eval_sink, name)

static const struct option_spec options[] = {
    { .name = "learner",
      .type = OPTION_TEXT,
      .offset = FIELD(learner_list),
      .fallback = "bagtree",
      .value = "L",
      .help = "tree, bagtree, forest, extra, rotation, adaboost, mlp, bayes, bayesnet, svm, "
              "svm-rbf or auto; several between commas, or all, to compare them" },
    { .type = OPTION_GROUP, .group = protocol_options, .offset = FIELD(protocol) },
    { .name = "permutations",
      .type = OPTION_INTEGER,
      .offset = FIELD(trial.permutations),
      .min = 0,
      .max = 1000000,
      .help =
          "test against chance by running it all again on this many permutations of the labels" },
    { .type = OPTION_GROUP, .group = lagged_smoothing_options, .offset = FIELD(smoothing) },
    { .name = "json", .type = OPTION_FLAG, .offset = FIELD(json), .help = "write JSON" },
    OUTPUT_OPTION(FIELD(path)),
    { .name = "report",
      .type = OPTION_PATH,
      .offset = FIELD(report_path),
      .help = "also write an HTML page" },
    { .type = OPTION_GROUP, .group = collector_options, .offset = FIELD(columns) },
    { .type = OPTION_GROUP, .group = learner_options, .offset = FIELD(trial.settings) },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct eval_sink *self = stage_state(stage);

    if (!trial_set_learners(&self->trial, self->learner_list, error) ||
        !protocol_check(&self->protocol, stage, error) ||
        !smoothing_check(&self->smoothing, stage, error))
        return false;
    self->out = stage_open_file(stage, self->path, error);
    if (self->out && self->report_path)
        self->report = stage_open_file(stage, self->report_path, error);
    return !*error;
}

static bool check_nothing_to_fit(struct stage *stage, GError **error)
{
    static const char *const refused[] = { "learner",    "protocol",     "folds", "repeats",
                                           "folds-file", "permutations", "smooth" };

    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        if (stage_given(stage, refused[i]))
            return fail(error,
                        "got predictions, which are scored as they are; --%s needs features and "
                        "a learner",
                        refused[i]);
    return true;
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    struct eval_sink *self = stage_state(stage);
    bool has_answers = header_find(in, "predicted") != NO_COLUMN && !stage_given(stage, "learner");

    self->in = in;
    self->columns.keeps_unlabelled = true;
    if (!has_answers && strcmp(in->schema, "predictions") != 0)
        self->experiment =
            experiment_new(in, self->columns, &self->protocol, &self->smoothing, error);
    else if (check_nothing_to_fit(stage, error))
        self->scorer = scorer_new(in, self->columns.label, self->protocol.group, error);
    return !*error;
}

static bool on_segment(struct stage *stage, const struct segment *segment, GError **error)
{
    struct eval_sink *self = stage_state(stage);

    if (self->scorer)
        scorer_segment(self->scorer, segment);
    else
        experiment_segment(self->experiment, segment);
    return true;
}

static bool on_break(struct stage *stage, GError **error)
{
    struct eval_sink *self = stage_state(stage);

    if (self->experiment)
        experiment_break(self->experiment);
    return true;
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    struct eval_sink *self = stage_state(stage);

    return self->scorer ? scorer_add(self->scorer, in, error)
                        : experiment_add(self->experiment, in, error);
}

static struct evaluation *evaluate(struct stage *stage, GError **error)
{
    struct eval_sink *self = stage_state(stage);
    struct fit_watcher watcher = training_watcher(stage);

    if (self->scorer)
        return scorer_finish(self->scorer, self->smoothing.background, error);
    if (!experiment_gather(self->experiment, error) ||
        !experiment_split(self->experiment, &self->trial.settings, error))
        return NULL;
    return trial_run(&self->trial, self->experiment, &watcher, error);
}

/* Part of a stream would be scored as other people and folds, so a failed one gets no scores. */
static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    struct eval_sink *self = stage_state(stage);
    OWNED(evaluation) evaluation = failure ? NULL : evaluate(stage, error);

    if (!evaluation ||
        !smoothing_check_background(&self->smoothing, stage, evaluation->class_names, error))
        return false;
    (self->json ? evaluation_write_json : evaluation_write_text)(self->out, evaluation);
    if (self->report) {
        page_begin(self->report, "Evaluation", NULL);
        page_caveats(self->report, self->in->attributes, NULL);
        report_evaluation(self->report, evaluation);
        page_end(self->report, self->in->provenance);
    }
    return true;
}

static void on_close(struct stage *stage)
{
    struct eval_sink *self = stage_state(stage);

    experiment_free(self->experiment);
    scorer_free(self->scorer);
}

static const struct stage_spec spec = {
    .name = "eval-sink",
    .summary = "score learners on participants that they have not seen",
    .kind = STAGE_SINK,
    .accepts = NAMES("features", "table", "predictions"),
    .options = options,
    .state_size = sizeof(struct eval_sink),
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
