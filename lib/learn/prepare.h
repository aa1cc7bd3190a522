/* Fits the mappings that come before learning: scaling, and principal components. */
#pragma once

#include "learn/fit.h"

struct moments {
    double count, mean, squares; /* squares: the sum of (x - mean)^2 */
    float low, high;
};

/* Of the values that are not missing: for each class, or for all as one if `classes` is NULL. */
void find_moments(const float *values, const uint8_t *classes, size_t rows, struct moments *moments,
                  size_t class_count);

enum scaling { SCALING_NONE, SCALING_RANGE, SCALING_DEVIATION };

/* Adds a mapping to the fit's result that makes every feature numeric, centred and complete: a
 * nominal value becomes a column, a missing value becomes the mean, and a constant is dropped.
 * `inputs` gets the fit's rows in that form. NULL if memory runs out. */
struct mapping *fit_inputs(struct fit *fit, enum scaling scaling, struct pool *pool,
                           struct matrix *inputs);

/* Adds a layer of empty units to a mapping of the fit's result; or returns NULL. */
struct layer *add_layer(struct fit *fit, struct mapping *mapping, enum activation activation,
                        size_t count);

/* Finds the principal axes of some features (NULL: the first `width`) in some rows, and gives a
 * unit to each until they hold `share` of the variance; above 1, to all. Sets `found`. */
bool fit_axes(struct fit *fit, const struct matrix *inputs, struct subset rows, uint32_t *features,
              size_t width, double share, struct unit *units, size_t *found);

/* Adds the mapping that --scale and --pca ask for. `prepared` gets the fit's rows after it. */
bool prepare_features(struct fit *fit, struct pool *pool, struct matrix *prepared);
