/* A span of a three-axis sensor in each lane, for *.simd.c files. */
#pragma once

#include "features/family.h"
#include "signal/lanes.h"

enum { SENSOR_MAGNITUDE = SENSOR_AXES, SENSOR_SIGNALS };

struct sensor {
    size_t length;
    simd_float *signals[SENSOR_SIGNALS]; /* x, y, z and their magnitude, each less its mean */
    simd_float mean[SENSOR_SIGNALS];
    simd_float down[SENSOR_AXES]; /* the direction of the mean */
    simd_float fault;             /* 0, or NaN where a value is not finite */
};

struct quarter {
    simd_float shift[SENSOR_SIGNALS]; /* its mean less the span's */
    simd_float variance[SENSOR_AXES];
};

#define sensor_plan SIMD_VARIANT(sensor_plan)
#define sensor_load SIMD_VARIANT(sensor_load)
#define sensor_quarter SIMD_VARIANT(sensor_quarter)

struct sensor sensor_plan(struct workspace *workspace, size_t length);

/* `spans` is as family.h describes. Values are kept within limits that keep every power finite. */
void sensor_load(struct sensor *self, const float *const *spans);

struct quarter sensor_quarter(const struct sensor *self, size_t which);

static inline size_t quarter_start(const struct sensor *self, size_t which)
{
    return which * self->length / QUARTERS;
}

/* The floor, in g^2, hides what differs between one still sensor and another. */
static inline simd_float floored_log(simd_float variance)
{
    return lanes_log10(variance + 1e-6F);
}

static inline simd_float quarter_level(const struct quarter *quarter)
{
    return floored_log(lanes_sum(quarter->variance, SENSOR_AXES));
}

static inline simd_float axes_dot(const simd_float a[SENSOR_AXES], const simd_float b[SENSOR_AXES])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* No length has no direction, and gives zeros. */
static inline void axes_direction(const simd_float of[SENSOR_AXES], simd_float out[SENSOR_AXES])
{
    simd_float length = lanes_max(lanes_sqrt(axes_dot(of, of)), lanes_of(1e-9F));

    for (size_t axis = 0; axis < SENSOR_AXES; axis++)
        out[axis] = of[axis] / length;
}
