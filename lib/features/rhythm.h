/* The spectrum and autocorrelation of each view of a movement, for *.simd.c files. */
#pragma once

#include "features/lane_fft.h"

struct rhythm;

struct movement {
    const simd_float *signals[4]; /* x, y, z and their magnitude, each with a mean of 0 */
    simd_float down[3], main[3];  /* directions */
};

struct rhythm *SIMD_VARIANT(rhythm_plan)(struct workspace *workspace, size_t length, double rate);

/* Fills RHYTHM_COUNT features for each view. */
void SIMD_VARIANT(rhythm_compute)(const struct rhythm *self, const struct movement *movement,
                                  simd_float *out);
