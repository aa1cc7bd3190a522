/* The autocorrelation of a sensor's movement within bands of frequency, for *.simd.c files. */
#pragma once

#include "features/sensor.h"

struct beats;

struct beats *SIMD_VARIANT(beats_plan)(struct workspace *workspace, size_t length, double rate);

/* Fills BEAT_COUNT features for each band of each view. */
void SIMD_VARIANT(beats_compute)(const struct beats *self, const struct sensor *sensor,
                                 simd_float *out);
