#include "features/motion.h"

#include "features/eigen.h"
#include "features/rhythm.h"

struct motion {
    size_t length;
    float rate;
    simd_float *signals[4]; /* x, y, z and their magnitude */
    struct rhythm *rhythm;
};

static void *plan(struct workspace *workspace, size_t length, double rate)
{
    struct motion *self = workspace_array(workspace, struct motion, 1);

    if (!self)
        return NULL;
    self->length = length;
    self->rate = (float)rate;
    for (size_t i = 0; i < G_N_ELEMENTS(self->signals); i++)
        self->signals[i] = workspace_array(workspace, simd_float, length);
    self->rhythm = SIMD_VARIANT(rhythm_plan)(workspace, length, rate);
    return self;
}

static inline simd_float dot(const simd_float a[3], const simd_float b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Loads the axes and their magnitude, within limits that keep every power finite. Returns 0, or
 * NaN where a value is not finite. */
static simd_float load(const struct motion *self, const float *const *spans)
{
    const simd_float limit = lanes_of(1e9F);
    simd_float fault = { 0 };

    for (size_t axis = 0; axis < 3; axis++)
        lanes_gather(self->signals[axis], spans + axis * SIMD_LANES, self->length);
    for (size_t n = 0; n < self->length; n++) {
        simd_float sample[3];

        fault += self->signals[0][n] * 0 + self->signals[1][n] * 0 + self->signals[2][n] * 0;
#pragma GCC unroll 3
        for (size_t axis = 0; axis < 3; axis++)
            sample[axis] = self->signals[axis][n] =
                lanes_min(lanes_max(self->signals[axis][n], -limit), limit);
        self->signals[3][n] = lanes_sqrt(dot(sample, sample));
    }
    return fault;
}

/* Fills in the covariance matrix and returns the mean length of a step. */
static simd_float second_moments(const struct motion *self, simd_float covariance[3][3])
{
    simd_float *const *axes = self->signals;
    simd_float xx = { 0 }, yy = { 0 }, zz = { 0 }, xy = { 0 }, xz = { 0 }, yz = { 0 }, path = { 0 };
    float scale = 1 / (float)self->length;

    for (size_t n = 0; n < self->length; n++) {
        size_t before = n ? n - 1 : 0;
        simd_float x = axes[0][n], y = axes[1][n], z = axes[2][n];
        simd_float step[3] = { x - axes[0][before], y - axes[1][before], z - axes[2][before] };

        xx += x * x;
        yy += y * y;
        zz += z * z;
        xy += x * y;
        xz += x * z;
        yz += y * z;
        path += lanes_sqrt(dot(step, step));
    }
    covariance[0][0] = xx * scale;
    covariance[1][1] = yy * scale;
    covariance[2][2] = zz * scale;
    covariance[0][1] = covariance[1][0] = xy * scale;
    covariance[0][2] = covariance[2][0] = xz * scale;
    covariance[1][2] = covariance[2][1] = yz * scale;
    return path / (float)(self->length - 1);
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
    out[MOTION_ALIGNMENT] = lanes_abs(dot(movement->main, movement->down));
}

static void compute(void *plan, const float *const *spans, void *features)
{
    const struct motion *self = plan;
    simd_float *out = features, fault = load(self, spans), mean[4];
    struct movement movement;

    for (size_t i = 0; i < 4; i++) {
        mean[i] = lanes_centre(self->signals[i], self->length);
        movement.signals[i] = self->signals[i];
    }
    for (size_t axis = 0; axis < 3; axis++)
        movement.down[axis] = mean[axis] / lanes_max(lanes_sqrt(dot(mean, mean)), lanes_of(1e-9F));
    shape_features(self, &movement, out);
    SIMD_VARIANT(rhythm_compute)(self->rhythm, &movement, out + MOTION_RHYTHM);
    for (size_t i = 0; i < MOTION_COUNT; i++)
        out[i] += fault;
}

const struct family_kernel SIMD_VARIANT(motion_kernel) = { SIMD_LANES, plan, compute };
