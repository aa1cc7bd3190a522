#include "live/push_signal.h"

#include <math.h>

#include "stream/acceleration.h"
#include "text/duration.h"

#define NEAR (100 * MILLISECOND)
#define NO_SENSOR PUSH_SENSOR_COUNT

enum { MAX_UNPAIRED = 2048 };

void push_signal_open(struct push_signal *signal)
{
    signal->sensor = NO_SENSOR;
    signal->motions = g_array_new(FALSE, FALSE, sizeof(struct sample));
    signal->gravities = g_array_new(FALSE, FALSE, sizeof(struct sample));
}

void push_signal_close(struct push_signal *signal)
{
    g_clear_pointer(&signal->motions, g_array_unref);
    g_clear_pointer(&signal->gravities, g_array_unref);
    g_clear_error(&signal->failure);
}

static enum push_sensor best_sensor(const struct push_signal *signal,
                                    const struct push_message *message)
{
    GArray *const *samples = message->samples;
    bool may_have_gravity = signal->gravity != GRAVITY_REMOVED;

    if (samples[PUSH_WRIST_MOTION]->len && may_have_gravity && signal->wearable != PUSH_FROM_PHONE)
        return PUSH_WRIST_MOTION;
    if (signal->wearable == PUSH_FROM_WATCH)
        return NO_SENSOR;
    if (samples[PUSH_TOTAL_ACCELERATION]->len && may_have_gravity)
        return PUSH_TOTAL_ACCELERATION;
    if (samples[PUSH_ACCELEROMETER]->len &&
        (samples[PUSH_GRAVITY]->len || signal->gravity != GRAVITY_INCLUDED))
        return PUSH_ACCELEROMETER;
    return NO_SENSOR;
}

bool push_signal_check(const struct push_signal *signal, const struct push_message *message,
                       GError **error)
{
    return signal->sensor != NO_SENSOR || signal->wearable == PUSH_FROM_WATCH ||
           message->samples[PUSH_ACCELEROMETER]->len == 0 ||
           best_sensor(signal, message) != NO_SENSOR ||
           fail(error, "the acceleration lacks gravity; turn on the Gravity sensor in the app");
}

static void send_sample(struct push_signal *signal, const struct sample *sample)
{
    struct feed *feed = &signal->feed;

    if (signal->after_loss && feed->relay.current) {
        stage_emit_gap(feed->relay.stage,
                       (struct gap){ feed->last_time, sample->time, GAP_DROPPED, 0 });
    }
    signal->after_loss = false;
    feed_sample(feed, sample);
}

/* The two halves share their stamps, but a message can end between them. */
static void add_gravity(struct push_signal *signal, bool to_the_end)
{
    GArray *motions = signal->motions, *gravities = signal->gravities;
    guint sent = 0, nearest = 0;

    for (; sent < motions->len; sent++) {
        struct sample sample = *sample_at(motions, sent);

        while (nearest + 1 < gravities->len &&
               ABS(sample_at(gravities, nearest + 1)->time - sample.time) <=
                   ABS(sample_at(gravities, nearest)->time - sample.time))
            nearest++;

        const struct sample *gravity = gravities->len ? sample_at(gravities, nearest) : NULL;
        bool is_settled = gravity && (gravity->time >= sample.time || nearest + 1 < gravities->len);

        if (!is_settled && !to_the_end && motions->len - sent <= MAX_UNPAIRED)
            break;
        for (size_t axis = 0; axis < 3; axis++)
            sample.values[axis] +=
                gravity && ABS(gravity->time - sample.time) <= NEAR ? gravity->values[axis] : NAN;
        send_sample(signal, &sample);
    }
    g_array_remove_range(motions, 0, sent);
    nearest = MAX(nearest, MAX(gravities->len, MAX_UNPAIRED) - MAX_UNPAIRED);
    g_array_remove_range(gravities, 0, to_the_end ? gravities->len : nearest);
}

void push_signal_flush(struct push_signal *signal)
{
    add_gravity(signal, true);
}

static bool change_sensor(struct push_signal *signal, enum push_sensor sensor,
                          const struct push_message *message)
{
    static const char *const sources[PUSH_SENSOR_COUNT + 1] = { "Sensor Logger wrist motion",
                                                                "Sensor Logger total acceleration",
                                                                "Sensor Logger accelerometer" };
    struct relay *relay = &signal->feed.relay;

    push_signal_flush(signal);
    relay_break(relay);
    signal->sensor = sensor;
    relay->names.source = sources[sensor];
    if (signal->gravity == GRAVITY_UNKNOWN)
        signal->gravity = sensor != PUSH_ACCELEROMETER || message->samples[PUSH_GRAVITY]->len
                              ? GRAVITY_INCLUDED
                              : GRAVITY_REMOVED;
    stage_note(relay->stage, "reading %s%s", push_sensor_names[sensor],
               signal->gravity == GRAVITY_REMOVED ? ", without gravity"
               : sensor == PUSH_ACCELEROMETER     ? " plus gravity"
                                                  : "");
    return stage_output(relay->stage) ||
           stage_begin(relay->stage, acceleration_header_new(signal->gravity == GRAVITY_INCLUDED),
                       &signal->failure);
}

void push_signal_take(void *context, const struct push_message *message, enum push_seam seam)
{
    struct push_signal *signal = context;

    if (seam != PUSH_FOLLOWS)
        push_signal_flush(signal);
    signal->after_loss |= seam == PUSH_AFTER_LOSS;
    if (seam == PUSH_NEW_SESSION) {
        relay_break(&signal->feed.relay);
        if (signal->sensor != PUSH_WRIST_MOTION) /* a phone never stands in for its watch */
            signal->sensor = NO_SENSOR;
    }

    enum push_sensor best = best_sensor(signal, message);

    if ((best < signal->sensor && !change_sensor(signal, best, message)) ||
        signal->sensor == NO_SENSOR)
        return;

    const GArray *samples = message->samples[signal->sensor];
    const GArray *gravities = message->samples[PUSH_GRAVITY];

    if (signal->sensor == PUSH_ACCELEROMETER && signal->gravity == GRAVITY_INCLUDED) {
        g_array_append_vals(signal->motions, samples->data, samples->len);
        g_array_append_vals(signal->gravities, gravities->data, gravities->len);
        add_gravity(signal, false);
    } else {
        for (guint i = 0; i < samples->len; i++)
            send_sample(signal, sample_at(samples, i));
    }
}
