/* How much each feature, taken alone or in a forest, tells about the class. */
#pragma once

#include "learn/learner.h"

enum rank_measure { RANK_GAIN, RANK_PEARSON, RANK_SPEARMAN, RANK_FOREST, RANK_MEASURE_COUNT };

/* In the enum's order, ending in NULL. */
extern const char *const rank_measure_names[];

struct feature_rank {
    size_t feature;
    double measures[RANK_MEASURE_COUNT]; /* NaN where undefined */
};

/* One for each feature, in their order; free it with g_free. Correlations are with `class_values`,
 * a number for each class. Without those they are the size of the correlation with each class
 * against the rest, averaged over the rows. */
struct feature_rank *rank_features(const struct dataset *data, const double *class_values,
                                   const struct learner_settings *forest,
                                   const struct fit_watcher *watcher, GError **error);

/* Largest first, whatever the sign. The other measures break ties. */
void rank_sort(struct feature_rank *ranks, size_t count, enum rank_measure by);
