/* Pearson's and Spearman's correlation of a feature with the class. */
#pragma once

#include "learn/dataset.h"

struct correlations {
    double pearson, spearman; /* NaN if either side is constant */
};

/* Of the first feature, over the rows that have it. evaluate/ranking.h explains `class_values`. */
struct correlations correlate_with_class(const struct dataset *data, const double *class_values);
