#include "features/posture.h"

#include "features/sensor.h"

static void *plan(struct workspace *workspace, size_t length, double rate)
{
    struct sensor *sensor = workspace_array(workspace, struct sensor, 1);

    if (sensor)
        *sensor = sensor_plan(workspace, length);
    return sensor;
}

static void compute(void *plan, const float *const *spans, void *features)
{
    struct sensor *sensor = plan;
    simd_float *out = features, squares[SENSOR_AXES] = { 0 };

    sensor_load(sensor, spans);
    for (size_t i = 0; i < QUARTERS; i++) {
        struct quarter quarter = sensor_quarter(sensor, i);
        float count = (float)(quarter_start(sensor, i + 1) - quarter_start(sensor, i));

        for (size_t axis = 0; axis < SENSOR_AXES; axis++) {
            simd_float shift = quarter.shift[axis];

            out[POSTURE_SHIFT + axis * QUARTERS + i] = shift;
            squares[axis] += (quarter.variance[axis] + shift * shift) * count;
        }
        out[POSTURE_MAGNITUDE + i] =
            sensor->mean[SENSOR_MAGNITUDE] + quarter.shift[SENSOR_MAGNITUDE];
        out[POSTURE_LEVEL + i] = quarter_level(&quarter);
    }
    for (size_t axis = 0; axis < SENSOR_AXES; axis++) {
        out[POSTURE_MEAN + axis] = sensor->mean[axis];
        out[POSTURE_LOG + axis] = floored_log(squares[axis] / (float)sensor->length);
    }
    for (size_t i = 0; i < POSTURE_COUNT; i++)
        out[i] += sensor->fault;
}

const struct family_kernel SIMD_VARIANT(posture_kernel) = { SIMD_LANES, plan, compute };
