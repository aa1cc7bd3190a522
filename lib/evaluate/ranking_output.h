/* A collection's ranked features, as text, CSV or JSON. */
#pragma once

#include <stdio.h>

#include "evaluate/ranking.h"
#include "model/collector.h"

struct ranked_features {
    const struct collection *collection;
    const struct feature_rank *ranks;
    size_t count;
    const char *correlated_with;
};

/* The number that stands for each class in a correlation, or NULL if classes have no order. Free
 * it and `*description` with g_free. */
double *choose_class_values(const struct collection *collection, char **description);

void ranking_write_text(FILE *out, const struct ranked_features *ranked);
void ranking_write_csv(FILE *out, const struct ranked_features *ranked);
void ranking_write_json(FILE *out, const struct ranked_features *ranked);
