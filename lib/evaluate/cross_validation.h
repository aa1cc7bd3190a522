/* Predicts every row from the folds that it is not in. */
#pragma once

#include "evaluate/evaluation.h"
#include "evaluate/method.h"

/* Deals every repeat of `partition` anew. */
void partition_deal(struct partition *partition, const struct method *method, size_t folds);

/* The outcomes hold every row of each repeat, and await units_apply. `choices` may be NULL. */
struct outcomes *cross_validate(const struct method *method, const struct partition *partition,
                                struct choices *choices, const struct fit_watcher *watcher,
                                GError **error);

/* Leaves one outcome for each row, with its mean probabilities over the repeats. */
void average_repeats(const struct method *method, struct outcomes *outcomes);
