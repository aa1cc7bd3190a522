#include "features/rhythm.h"

#include "features/beats.h"

struct rhythm {
    struct sensor sensor;
    struct beats *beats;
};

static void *plan(struct workspace *workspace, size_t length, double rate)
{
    struct rhythm *self = workspace_array(workspace, struct rhythm, 1);

    if (!self)
        return NULL;
    self->sensor = sensor_plan(workspace, length);
    self->beats = SIMD_VARIANT(beats_plan)(workspace, length, rate);
    return self;
}

/* One minus the cosine between two directions, in a form that stays precise near 0. */
static simd_float versine(const simd_float a[SENSOR_AXES], const simd_float b[SENSOR_AXES])
{
    simd_float chord[SENSOR_AXES] = { a[0] - b[0], a[1] - b[1], a[2] - b[2] };

    return axes_dot(chord, chord) / 2;
}

static void level_features(simd_float levels[QUARTERS], simd_float *out)
{
    simd_float low = levels[0], high = levels[0], squares = { 0 };
    simd_float total = lanes_sum(levels, QUARTERS);

    for (size_t i = 0; i < QUARTERS; i++) {
        low = lanes_min(low, levels[i]);
        high = lanes_max(high, levels[i]);
        squares += (levels[i] - total / (float)QUARTERS) * (levels[i] - total / (float)QUARTERS);
    }
    out[RHYTHM_LEVEL_MIN] = low;
    out[RHYTHM_LEVEL_MAX] = high;
    out[RHYTHM_LEVEL_SD] = lanes_sqrt(squares / (float)QUARTERS);
    out[RHYTHM_LEVEL_MEDIAN] = (total - low - high) / 2;
}

static void quarter_features(const struct sensor *sensor, simd_float *out)
{
    simd_float downs[QUARTERS][SENSOR_AXES], levels[QUARTERS], sway = { 0 };

    for (size_t i = 0; i < QUARTERS; i++) {
        struct quarter quarter = sensor_quarter(sensor, i);

        for (size_t axis = 0; axis < SENSOR_AXES; axis++)
            downs[i][axis] = sensor->mean[axis] + quarter.shift[axis];
        axes_direction(downs[i], downs[i]);
        sway += versine(downs[i], sensor->down);
        levels[i] = quarter_level(&quarter);
    }
    out[RHYTHM_SWAY] = floored_log(sway / (float)QUARTERS);
    out[RHYTHM_TURN] = floored_log(versine(downs[0], downs[QUARTERS - 1]));
    level_features(levels, out);
}

/* Keeps the sum of the largest values' fourth powers within a float. */
#define MOMENT_SCALE 0x1p-8F

struct moments {
    simd_float second, third, fourth;
};

static inline void moments_add(struct moments *sums, simd_float value)
{
    simd_float scaled = value * MOMENT_SCALE, square = scaled * scaled;

    sums->second += square;
    sums->third += square * scaled;
    sums->fourth += square * square;
}

static void shape_features(const struct sensor *sensor, simd_float *out)
{
    struct moments sums[2] = { 0 };
    float length = (float)sensor->length;

    for (size_t n = 0; n < sensor->length; n++) {
        simd_float sample[SENSOR_AXES] = { sensor->signals[0][n], sensor->signals[1][n],
                                           sensor->signals[2][n] };

        moments_add(&sums[0], axes_dot(sample, sensor->down));
        moments_add(&sums[1], sensor->signals[SENSOR_MAGNITUDE][n]);
    }
    for (size_t i = 0; i < 2; i++) {
        simd_float to_score = 1 / (lanes_sqrt(sums[i].second / length) + 1e-4F * MOMENT_SCALE);
        simd_float square = to_score * to_score;

        out[RHYTHM_VERTICAL_SKEW + 2 * i] = sums[i].third / length * square * to_score;
        out[RHYTHM_VERTICAL_KURT + 2 * i] =
            lanes_log(sums[i].fourth / length * square * square + 1e-3F);
    }
}

static void compute(void *plan, const float *const *spans, void *features)
{
    struct rhythm *self = plan;
    simd_float *out = features;

    sensor_load(&self->sensor, spans);
    quarter_features(&self->sensor, out);
    shape_features(&self->sensor, out);
    SIMD_VARIANT(beats_compute)(self->beats, &self->sensor, out + RHYTHM_BEATS);
    for (size_t i = 0; i < RHYTHM_COUNT; i++)
        out[i] += self->sensor.fault;
}

const struct family_kernel SIMD_VARIANT(rhythm_kernel) = { SIMD_LANES, plan, compute };
