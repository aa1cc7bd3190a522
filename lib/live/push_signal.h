/* Makes one signal of a device's messages. A phone and its watch come in the same messages, and a
 * segment holds one sensor only. */
#pragma once

#include "live/feed.h"
#include "live/push_order.h"

enum push_wearable { PUSH_FROM_EITHER, PUSH_FROM_WATCH, PUSH_FROM_PHONE };

struct push_signal {
    struct feed feed; /* its relay has the stage and the segments' names */
    int wearable;     /* enum push_wearable */
    int gravity;      /* enum gravity */

    enum push_sensor sensor;
    GArray *motions, *gravities; /* an iPhone's two halves, until they can be added */
    bool after_loss;
    GError *failure;
};

void push_signal_open(struct push_signal *signal);
void push_signal_close(struct push_signal *signal);

/* Fails with the mend if the message has acceleration, but none that can be used. */
bool push_signal_check(const struct push_signal *signal, const struct push_message *message,
                       GError **error);

/* A push_delivery, whose context is the signal. */
void push_signal_take(void *context, const struct push_message *message, enum push_seam seam);

/* Sends the samples that still wait for their gravity. */
void push_signal_flush(struct push_signal *signal);
