/* Puts one device's messages in order, each once. It has no clock of its own. */
#pragma once

#include "live/push_message.h"

/* What comes between a message and the one delivered before it. */
enum push_seam { PUSH_FOLLOWS, PUSH_AFTER_LOSS, PUSH_NEW_SESSION };

typedef void push_delivery(void *context, const struct push_message *message, enum push_seam seam);

struct push_order;

struct push_order *push_order_new(push_delivery *deliver, void *context);
void push_order_free(struct push_order *order);

/* Takes over the message. One that was delivered or given up before is dropped. */
void push_order_add(struct push_order *order, struct push_message *message, int64_t now);

/* Stops waiting for the messages that are missing before those that came by `moment`. */
void push_order_give_up(struct push_order *order, int64_t moment);

bool push_order_is_waiting(const struct push_order *order);
