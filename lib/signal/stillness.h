/* Tells an accelerometer that shows only its own noise from one on a body, however quiet. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* One axis. Start from zeros. */
struct stillness {
    double variance, slow_variance; /* running means over the spans since the last movement */
};

/* Judges the axis's next span, in g. `noise` is the most that noise has as standard deviation. */
bool stillness_update(struct stillness *axis, const float *values, size_t count, double noise);
