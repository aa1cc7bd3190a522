/* Cross-validates some learners on the same folds, and tests each against permuted labels. */
#pragma once

#include "evaluate/experiment.h"

struct trial {
    struct learner_settings settings; /* but for `learner` */
    int learners[LEARNER_AUTO + 1];
    size_t learner_count;
    int64_t permutations;
};

/* Reads a list such as "tree,forest" or "all". */
bool trial_set_learners(struct trial *trial, const char *list, GError **error);

/* The experiment has been split, and must outlive the result. */
struct evaluation *trial_run(const struct trial *trial, const struct experiment *experiment,
                             const struct fit_watcher *watcher, GError **error);
