/* Ranks, on which both the area under a ROC curve and Spearman's correlation stand. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The indices of the values from least to greatest, equal ones in their own order. No value may
 * be NaN. Free it with g_free. */
uint32_t *sorting_order(const float *values, size_t count);

/* How many of order[first...] equal the first of them. */
size_t tie_length(const float *values, const uint32_t *order, size_t first, size_t count);
