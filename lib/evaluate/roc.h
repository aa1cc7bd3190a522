/* The ROC curve of one class against the rest. */
#pragma once

#include "evaluate/interval.h"
#include "evaluate/outcomes.h"

#define ROC_MAX_POINTS 202

struct roc {
    struct estimate area; /* exact; NaN without rows on both sides, or without probabilities */
    size_t count;         /* of points: enough to draw it, from (0, 0) to (1, 1) */
    double false_rate[ROC_MAX_POINTS], true_rate[ROC_MAX_POINTS];
};

void roc_measure(struct roc *roc, const struct outcomes *outcomes, size_t label);
