/* Moves a forest's leaves towards a few new rows, without the rows that grew it. */
#pragma once

#include "learn/classifier.h"

bool classifier_has_leaves(const struct classifier *classifier);

/* Each leaf becomes the mean of its class shares, which count for `leaf_weight` rows, and of the
 * rows that reach it. Their classes must have had rows in training. False if memory runs out. */
bool classifier_refit_leaves(struct classifier *classifier, const struct dataset *data,
                             float leaf_weight);
