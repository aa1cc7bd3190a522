/* Eigenvalues of a symmetric 3 x 3 matrix in each lane, for *.simd.c files. */
#pragma once

#include "signal/lanes.h"

struct eigen {
    simd_float values[3];     /* largest first */
    simd_float vectors[3][3]; /* one a row, of length 1 */
};

/* Overwrites the matrix, whose trace should be near 1 or else 0. */
struct eigen SIMD_VARIANT(eigen_solve)(simd_float matrix[3][3]);
