/* The learner `auto`: a choice among the others by a cross-validation of the training rows. */
#pragma once

#include "evaluate/method.h"

/* Chooses the most accurate learner on folds of these labelled rows, split by the method's rules.
 * Rows of a single unit cannot be split, and get the forest. */
bool select_learner(const struct method *method, struct subset rows, int *learner,
                    const struct fit_watcher *watcher, GError **error);
