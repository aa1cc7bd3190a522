/* One ZeroMQ socket: a ROUTER at the end that binds, a DEALER at the end that connects. */
#pragma once

#include "link/link.h"
#include "link/message.h"

/* One connection. A peer that reconnects has a new route. */
struct route {
    uint8_t size, bytes[UINT8_MAX];
};

/* Between machines, a connection that is silent for this long counts as cut. */
enum { SILENCE_MS = 4000 };

enum delivery { DELIVERY_QUEUED, DELIVERY_FULL, DELIVERY_NO_ROUTE };

struct wire;

struct wire *wire_open(const struct link_settings *settings, bool reads_frames, GError **error);

/* Gives queued messages up to a second to leave. */
void wire_close(struct wire *wire);

/* Waits for a message, a change of connection or the descriptor. Fails if the handshake shows that
 * this end can never connect. */
bool wire_wait(struct wire *wire, GMutex *lock, int descriptor, int timeout_ms, GError **error);

/* wire_wait leaves `lock` open while it sleeps, so another thread may send. That can swallow the
 * news of a message, so that thread must then ask this, and end the wait if it is true. */
bool wire_needs_turn(struct wire *wire);

/* False when nothing is waiting. The message is NULL if what came is not of our protocol. */
bool wire_receive(struct wire *wire, struct route *route, struct message **message);

/* The route of the end that connects, which ignores the route given to wire_send. */
const struct route *wire_route(const struct wire *wire);

enum delivery wire_send(struct wire *wire, const struct route *route, struct message *message);
