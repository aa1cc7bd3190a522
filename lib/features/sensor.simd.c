#include "features/sensor.h"

struct sensor sensor_plan(struct workspace *workspace, size_t length)
{
    struct sensor sensor = { .length = length };

    for (size_t i = 0; i < SENSOR_SIGNALS; i++)
        sensor.signals[i] = workspace_array(workspace, simd_float, length);
    return sensor;
}

void sensor_load(struct sensor *self, const float *const *spans)
{
    const simd_float limit = lanes_of(1e9F);
    simd_float *x = self->signals[0], *y = self->signals[1], *z = self->signals[2];
    simd_float *magnitude = self->signals[SENSOR_MAGNITUDE], fault = { 0 };

    for (size_t axis = 0; axis < SENSOR_AXES; axis++)
        lanes_gather(self->signals[axis], spans + axis * SIMD_LANES, self->length);
    for (size_t n = 0, length = self->length; n < length; n++) {
        fault += x[n] * 0 + y[n] * 0 + z[n] * 0;
        x[n] = lanes_min(lanes_max(x[n], -limit), limit);
        y[n] = lanes_min(lanes_max(y[n], -limit), limit);
        z[n] = lanes_min(lanes_max(z[n], -limit), limit);
        magnitude[n] = lanes_sqrt(x[n] * x[n] + y[n] * y[n] + z[n] * z[n]);
    }
    self->fault = fault;
    for (size_t i = 0; i < SENSOR_SIGNALS; i++)
        self->mean[i] = lanes_centre(self->signals[i], self->length);
    axes_direction(self->mean, self->down);
}

struct quarter sensor_quarter(const struct sensor *self, size_t which)
{
    size_t start = quarter_start(self, which), end = quarter_start(self, which + 1);
    simd_float squares[SENSOR_AXES] = { 0 };
    struct quarter quarter;

    for (size_t i = 0; i < SENSOR_SIGNALS; i++)
        quarter.shift[i] = lanes_sum(self->signals[i] + start, end - start) / (float)(end - start);
    for (size_t n = start; n < end; n++)
#pragma GCC unroll 3
        for (size_t axis = 0; axis < SENSOR_AXES; axis++) {
            simd_float deviation = self->signals[axis][n] - quarter.shift[axis];

            squares[axis] += deviation * deviation;
        }
    for (size_t axis = 0; axis < SENSOR_AXES; axis++)
        quarter.variance[axis] = squares[axis] / (float)(end - start);
    return quarter;
}
