#include "features/motion.h"

#include "features/eigen.h"
#include "features/spectrum.h"

struct motion {
    struct sensor sensor;
    float rate;
    struct spectrum *spectrum;
};

static void *plan(struct workspace *workspace, size_t length, double rate)
{
    struct motion *self = workspace_array(workspace, struct motion, 1);

    if (!self)
        return NULL;
    self->sensor = sensor_plan(workspace, length);
    self->rate = (float)rate;
    self->spectrum = SIMD_VARIANT(spectrum_plan)(workspace, length, rate);
    return self;
}

/* Fills in the covariance matrix and returns the mean length of a step. */
static simd_float second_moments(const struct motion *self, simd_float covariance[3][3])
{
    simd_float *const *axes = self->sensor.signals;
    simd_float xx = { 0 }, yy = { 0 }, zz = { 0 }, xy = { 0 }, xz = { 0 }, yz = { 0 }, path = { 0 };
    float scale = 1 / (float)self->sensor.length;

    for (size_t n = 0; n < self->sensor.length; n++) {
        size_t before = n ? n - 1 : 0;
        simd_float x = axes[0][n], y = axes[1][n], z = axes[2][n];
        simd_float step[3] = { x - axes[0][before], y - axes[1][before], z - axes[2][before] };

        xx += x * x;
        yy += y * y;
        zz += z * z;
        xy += x * y;
        xz += x * z;
        yz += y * z;
        path += lanes_sqrt(axes_dot(step, step));
    }
    covariance[0][0] = xx * scale;
    covariance[1][1] = yy * scale;
    covariance[2][2] = zz * scale;
    covariance[0][1] = covariance[1][0] = xy * scale;
    covariance[0][2] = covariance[2][0] = xz * scale;
    covariance[1][2] = covariance[2][1] = yz * scale;
    return path / (float)(self->sensor.length - 1);
}

static void shape_features(const struct motion *self, struct movement *movement, simd_float *out)
{
    simd_float covariance[3][3];

    out[MOTION_JERK] = second_moments(self, covariance) * self->rate;

    simd_float variance = covariance[0][0] + covariance[1][1] + covariance[2][2];
    simd_float to_share = lanes_inverse(variance);

    for (size_t i = 0; i < 3; i++)
        for (size_t j = 0; j < 3; j++)
            covariance[i][j] *= to_share;

    struct eigen eigen = SIMD_VARIANT(eigen_solve)(covariance);

    for (size_t i = 0; i < 3; i++) {
        simd_float share = lanes_max(eigen.values[i], lanes_of(0));

        out[MOTION_EIG_LOG + i] = lanes_log10(share * variance + MOTION_FLOOR);
        out[MOTION_EIG_SHARE + i] = share;
        movement->main[i] = lanes_if(variance > 0, eigen.vectors[0][i], lanes_of(0));
    }
    out[MOTION_ALIGNMENT] = lanes_abs(axes_dot(movement->main, self->sensor.down));
}

static void compute(void *plan, const float *const *spans, void *features)
{
    struct motion *self = plan;
    simd_float *out = features;
    struct movement movement = { .sensor = &self->sensor };

    sensor_load(&self->sensor, spans);
    shape_features(self, &movement, out);
    SIMD_VARIANT(spectrum_compute)(self->spectrum, &movement, out + MOTION_SPECTRUM);
    for (size_t i = 0; i < MOTION_COUNT; i++)
        out[i] += self->sensor.fault;
}

const struct family_kernel SIMD_VARIANT(motion_kernel) = { SIMD_LANES, plan, compute };
