/* Every learner, behind one call. docs/learners.md gives their methods. */
#pragma once

#include "learn/classifier.h"

enum learner {
    LEARNER_TREE,
    LEARNER_BAGTREE,
    LEARNER_FOREST,
    LEARNER_EXTRA,
    LEARNER_ROTATION,
    LEARNER_ADABOOST,
    LEARNER_MLP,
    LEARNER_BAYES,
    LEARNER_BAYESNET,
    LEARNER_SVM,
    LEARNER_SVM_RBF,
    LEARNER_AUTO, /* a choice among those above, to be made before learner_fit */
};

/* In the enum's order, ending in NULL. */
extern const char *const learner_names[];

/* Zero is each setting's default. A learner ignores the settings of the others. */
struct learner_settings {
    int learner; /* enum learner */
    int64_t seed;
    int64_t threads; /* 0 for every core; the classifier is the same on any number */

    bool scale;      /* first map each numeric feature to [0, 1] */
    bool pca;        /* then keep the principal components... */
    double variance; /* ...that hold this share of the variance */

    int64_t trees, max_depth, min_leaf;
    int64_t hidden, epochs; /* of mlp */
    double cost;            /* of the SVMs */
};

/* Told of progress, from any thread. Returning false cancels the fit. */
struct fit_watcher {
    bool (*report)(void *context, double done, double total);
    void *context;
};

/* Fits to some rows of the data; `watcher` may be NULL. Rows of a single class give a classifier
 * that always answers it. Fails if there are no rows, if memory runs out or if it is cancelled. */
struct classifier *learner_fit(const struct dataset *data, struct subset rows,
                               const struct learner_settings *settings,
                               const struct fit_watcher *watcher, GError **error);
