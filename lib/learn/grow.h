/* The one tree builder. */
#pragma once

#include "learn/bins.h"
#include "learn/fit.h"

/* The weights of all rows together. They are whole numbers, so that sums are exact. */
#define GROWTH_MAX_WEIGHT (1 << 30)

struct tree_plan {
    bool pruned;      /* C4.5's gain ratio and pruning, instead of plain gain and none */
    bool random_cuts; /* try one random cut of a feature, instead of all */
    size_t tries;     /* of the features that vary, for each split; a pruned tree tries all */
    size_t min_leaf, max_depth;
};

struct growth {
    struct fit *fit;
    const struct bins *bins; /* of the fit's rows */
    struct tree_plan plan;
    struct random *random;  /* a pruned tree needs none */
    const int32_t *weights; /* NULL for 1 each; a row of weight 0 is left out */
    int32_t row_weight;     /* what counts as one row */

    /* Results, where they are not NULL. */
    float *gains;     /* each feature's gains are added */
    uint8_t *answers; /* the tree's class for each row that is not left out */
};

/* The user's settings, or else the defaults. */
struct tree_plan tree_plan_of(const struct fit *fit, bool pruned);

/* Makes the fit's result a forest, with room for so many trees. */
bool forest_begin(struct fit *fit, size_t count);

/* Makes the tree in the pool of the fit's result. False if memory runs out. */
bool grow_tree(const struct growth *growth, struct tree *tree);

/* Sets the result's importances from gains[tree * feature_count + feature]. */
bool forest_weigh_features(struct fit *fit, const float *gains);
