/* The results of an evaluation, ready to be shown. */
#pragma once

#include <stdio.h>

#include "evaluate/permutation.h"
#include "evaluate/scores.h"
#include "evaluate/smoothing.h"
#include "learn/learner.h"

/* In how many folds `auto` chose each. */
struct choices {
    size_t learners[LEARNER_AUTO], memories[MEMORY_CHOICE_COUNT];
};

/* What one learner scored. */
struct verdict {
    const char *learner; /* NULL for predictions that were scored as they came */
    struct scores *scores;
    double *repeat_accuracies;
    struct choices choices;
    double p_value, chance_accuracy; /* if there were permutations */
};

/* How the rows were split. */
struct protocol_account {
    const char *name; /* as --protocol takes it, or "file", or "none" */
    char *description;
    size_t folds, repeats;
    GPtrArray *cautions; /* sentences on what may make the scores mislead */
};

/* It points at its class names, units and account, which must outlive it. */
struct evaluation {
    char *const *class_names;
    size_t class_count, background;
    const struct units *units;
    const struct protocol_account *protocol;
    size_t unscored; /* rows without a label or a prediction */
    bool synthetic;
    size_t permutations;
    enum permutation_level permutation_level;
    size_t count;
    struct verdict verdicts[];
};

/* For `count` verdicts. `background` names a class, which need not exist. */
struct evaluation *evaluation_new(const struct header *in, char *const *class_names,
                                  const char *background, size_t count);
void evaluation_free(struct evaluation *evaluation);
DEFINE_OWNED(evaluation, evaluation_free)

/* Fills a verdict's scores from outcomes that hold every row. */
bool evaluation_score(struct evaluation *evaluation, size_t verdict, struct outcomes *outcomes,
                      GError **error);

/* ---- Wording that the text and the page share. Free each with g_free. ---- */

/* "0.682", or "-" for NaN. */
char *describe_score(double value);

/* "0.55 to 0.79", or "-". */
char *describe_interval(struct estimate estimate);

/* What was scored, and by which protocol. */
char *evaluation_describe(const struct evaluation *evaluation);

/* How many rows were scored, what the intervals are over, and what the baseline is. */
char *evaluation_describe_rows(const struct evaluation *evaluation);

/* Sentences on kappa's p, the permutation test, the repeats and auto's choices. */
GPtrArray *evaluation_findings(const struct evaluation *evaluation, const struct verdict *verdict);

extern const char evaluation_comparison_caution[];

void evaluation_write_text(FILE *out, const struct evaluation *evaluation);
void evaluation_write_json(FILE *out, const struct evaluation *evaluation);
