#include "live/push_message.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

#define STANDARD_GRAVITY 9.80665
#define MAX_G 1e4

/* Nanoseconds since 1970, from 1973 to 2096. Other units fall below. */
#define EARLIEST 1e17
#define LATEST 4e18

enum { MAX_ID_BYTES = 128 };

const char *const push_sensor_names[] = { "wrist motion", "totalacceleration", "accelerometer",
                                          "gravity" };

/* A value that the app could not measure is null. */
static bool read_vector(const json_t *values, const char *const keys[3], double vector[3],
                        GError **error)
{
    for (size_t axis = 0; axis < 3; axis++) {
        const json_t *value = json_object_get(values, keys[axis]);

        if (!json_is_number(value) && !json_is_null(value))
            return fail(error, "%s must be a number", keys[axis]);
        vector[axis] = json_is_null(value) ? NAN : json_number_value(value);
    }
    return true;
}

/* A setting in the app turns wrist motion from g to m/s2, and only the size of gravity tells. */
static bool read_wrist(const json_t *values, double total[3], double *per_g, GError **error)
{
    static const char *const motion_keys[] = { "accelerationX", "accelerationY", "accelerationZ" };
    static const char *const gravity_keys[] = { "gravityX", "gravityY", "gravityZ" };
    double gravity[3];

    if (!read_vector(values, motion_keys, total, error) ||
        !read_vector(values, gravity_keys, gravity, error))
        return false;

    double size = hypot(hypot(gravity[0], gravity[1]), gravity[2]);

    *per_g = isnan(size) ? NAN : size > sqrt(STANDARD_GRAVITY) ? STANDARD_GRAVITY : 1;
    for (size_t axis = 0; axis < 3; axis++)
        total[axis] += gravity[axis];
    return true;
}

static bool read_sample(const json_t *reading, enum push_sensor sensor, struct sample *sample,
                        GError **error)
{
    static const char *const axes[] = { "x", "y", "z" };
    const json_t *time = json_object_get(reading, "time");
    const json_t *nested = json_object_get(reading, "values"), *values = nested ? nested : reading;
    double vector[3], per_g = STANDARD_GRAVITY;

    if (json_number_value(time) < EARLIEST || json_number_value(time) > LATEST)
        return fail(error, "time must be a number of nanoseconds since 1970");
    sample->time =
        json_is_integer(time) ? json_integer_value(time) : (int64_t)json_real_value(time);
    if (sensor == PUSH_WRIST_MOTION ? !read_wrist(values, vector, &per_g, error)
                                    : !read_vector(values, axes, vector, error))
        return false;
    for (size_t axis = 0; axis < 3; axis++) {
        if (fabs(vector[axis] / per_g) > MAX_G)
            return fail(error, "%s is past the limit of %g g", axes[axis], MAX_G);
        sample->values[axis] = (float)(vector[axis] / per_g);
    }
    return true;
}

static bool read_payload(struct push_message *message, const json_t *payload, GError **error)
{
    for (size_t i = 0; i < json_array_size(payload); i++) {
        const json_t *reading = json_array_get(payload, i);
        const char *name = json_string_value(json_object_get(reading, "name"));
        struct sample sample = { 0 };

        for (enum push_sensor sensor = 0; name && sensor < PUSH_SENSOR_COUNT; sensor++) {
            if (g_ascii_strcasecmp(name, push_sensor_names[sensor]) != 0)
                continue;
            if (!read_sample(reading, sensor, &sample, error)) {
                g_prefix_error(error, "reading %zu (%s): ", i + 1, push_sensor_names[sensor]);
                return false;
            }
            g_array_append_val(message->samples[sensor], sample);
        }
    }
    return true;
}

static bool read_message(struct push_message *message, struct bytes body, GError **error)
{
    json_error_t fault;
    json_auto_t *json = json_loadb(body.size ? (const char *)body.data : "", body.size, 0, &fault);
    const char *session, *device;
    json_int_t number;
    json_t *payload;

    if (!json || json_unpack_ex(json, &fault, 0, "{sI ss ss so}", "messageId", &number, "sessionId",
                                &session, "deviceId", &device, "payload", &payload) != 0)
        return fail(error, "not a message of Sensor Logger: %s", fault.text);
    if (number < 0 || number > INT32_MAX || !json_is_array(payload) ||
        MAX(strlen(session), strlen(device)) > MAX_ID_BYTES)
        return fail(error,
                    "messageId must count from 0, payload must be a list, and an id may "
                    "have %d bytes",
                    MAX_ID_BYTES);
    message->number = number;
    message->session = g_strdup(session);
    message->device = g_strdup(device);
    return read_payload(message, payload, error);
}

struct push_message *push_message_parse(struct bytes body, GError **error)
{
    OWNED(push_message) message = g_new0(struct push_message, 1);

    for (size_t sensor = 0; sensor < PUSH_SENSOR_COUNT; sensor++)
        message->samples[sensor] = g_array_new(FALSE, FALSE, sizeof(struct sample));
    return read_message(message, body, error) ? g_steal_pointer(&message) : NULL;
}

void push_message_free(struct push_message *message)
{
    for (size_t sensor = 0; sensor < PUSH_SENSOR_COUNT; sensor++)
        g_array_unref(message->samples[sensor]);
    g_free(message->session);
    g_free(message->device);
    g_free(message);
}

size_t push_message_size(const struct push_message *message)
{
    size_t size = 0;

    for (size_t sensor = 0; sensor < PUSH_SENSOR_COUNT; sensor++)
        size += message->samples[sensor]->len;
    return size;
}
