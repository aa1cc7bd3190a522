/* The spectrum and autocorrelation of each view of a movement, for *.simd.c files. */
#pragma once

#include "features/sensor.h"

struct spectrum;

struct movement {
    const struct sensor *sensor;
    simd_float main[SENSOR_AXES]; /* the direction of most of it */
};

struct spectrum *SIMD_VARIANT(spectrum_plan)(struct workspace *workspace, size_t length,
                                             double rate);

/* Fills SPECTRUM_COUNT features for each view. */
void SIMD_VARIANT(spectrum_compute)(const struct spectrum *self, const struct movement *movement,
                                    simd_float *out);
