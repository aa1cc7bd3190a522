/* One message of the Sensor Logger app's HTTP push, reduced to its acceleration. */
#pragma once

#include "base/bytes.h"
#include "device/capture.h"

/* In order of preference: a watch before a phone, and gravity before none. */
enum push_sensor {
    PUSH_WRIST_MOTION,
    PUSH_TOTAL_ACCELERATION,
    PUSH_ACCELEROMETER, /* without gravity */
    PUSH_GRAVITY,
    PUSH_SENSOR_COUNT
};

/* As the app names them. */
extern const char *const push_sensor_names[];

struct push_message {
    int64_t number;
    char *session, *device;
    GArray *samples[PUSH_SENSOR_COUNT]; /* struct sample, in g */
    int64_t arrival;                    /* for whoever holds it */
};

/* Readings of other sensors are passed over. */
struct push_message *push_message_parse(struct bytes body, GError **error);
void push_message_free(struct push_message *message);
DEFINE_OWNED(push_message, push_message_free)

size_t push_message_size(const struct push_message *message);

static inline struct sample *sample_at(const GArray *samples, size_t index)
{
    return (struct sample *)(void *)samples->data + index;
}
