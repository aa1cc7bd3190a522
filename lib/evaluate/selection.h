/* What `auto` means: a choice by a cross-validation of the training rows. */
#pragma once

#include "evaluate/method.h"

/* Chooses the most accurate learner on folds of these labelled rows, split by the method's rules.
 * Rows of a single unit cannot be split, and get the forest. */
bool select_learner(const struct method *method, struct subset rows, int *learner,
                    const struct fit_watcher *watcher, GError **error);

/* Likewise the decoder's memory, for the method's own learner: the one of memory_choices with the
 * best sum of accuracy and any F1, without a lag. Rows of a single unit get the default. */
bool select_memory(const struct method *method, struct subset rows, double *memory,
                   const struct fit_watcher *watcher, GError **error);
