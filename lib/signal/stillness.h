/* Tells an accelerometer that shows only its own noise from one on a body, however quiet. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A shorter span has too few samples to tell. */
#define STILLNESS_LEAST_SECONDS 2

/* One axis. Start from zeros. */
struct stillness {
    bool started;
    double mean, variance, slow_variance; /* running means over the spans since the last movement */
    double level; /* the variance again, but starting from the first span's and not from 0 */
};

/* Judges the axis's next span, in g, which ends `hop` seconds after the last one. `noise` is the
 * most that noise has as standard deviation. */
bool stillness_update(struct stillness *axis, const float *values, size_t count, double hop,
                      double noise);
