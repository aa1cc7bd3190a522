/* The paper's features 1 to 8, for *.simd.c files. */
#pragma once

#include "signal/lanes.h"

/* Also turns `x` into its standard scores, or zeros if it is flat. Returns its standard
 * deviation, which is NaN if a value is not finite. */
simd_float SIMD_VARIANT(moments_compute)(simd_float *x, size_t length, simd_float *out);
