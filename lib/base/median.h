#pragma once

#include <stddef.h>

/* Sorts the values. Of an even count it takes the upper middle one, and of none NaN. */
double median_of(double *values, size_t count);
