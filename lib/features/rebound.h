/* Follows an autocorrelation, lag by lag, to find its largest rise from an earlier low. For
 * *.simd.c files. */
#pragma once

#include "signal/lanes.h"

struct rebound {
    simd_float least, rise;
    simd_float lag, height; /* of the rise's top */
};

static inline void rebound_follow(struct rebound *self, simd_float value, float lag)
{
    self->least = lanes_min(self->least, value);

    simd_float rise = value - self->least;
    simd_int higher = rise > self->rise;

    self->rise = lanes_max(self->rise, rise);
    self->lag = lanes_if(higher, lanes_of(lag), self->lag);
    self->height = lanes_if(higher, value, self->height);
}
