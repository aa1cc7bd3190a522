/* Fayyad and Irani's intervals: cut where entropy falls most, while a cut pays for its own bits. */
#pragma once

#include "learn/bins.h"

/* Writes fewer than MAX_BINS cuts, in order; a value equal to a cut belongs below it. `classes` has
 * one for each row. False if memory runs out. */
bool discretize(const struct binned_feature *feature, const uint8_t *classes, size_t rows,
                size_t class_count, float *cuts, size_t *cut_count);
