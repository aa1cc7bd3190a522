/* One end of a ZeroMQ link. Its own thread pairs it with peers and keeps in touch with them, so a
 * stage that is busy or waiting on something else still counts as alive. */
#pragma once

#include "link/wire.h"

struct peer {
    uint64_t id;
    struct route route;
    int64_t heard;        /* monotonic microseconds */
    int64_t absent_since; /* the same; 0 while connected */
    bool rerouted;        /* messages may have been lost; the role resets it */
    void *data;           /* the role's */
};

/* The callbacks run on the port's thread, with the port locked. */
struct port_role {
    const char *peer_name; /* "reader" or "writer" */
    bool reads_frames;

    /* With more than one, peers come and go. With one, its loss is the port's failure. */
    size_t max_peers;

    /* May steal the message. Returns false if it breaks the protocol. */
    bool (*on_message)(void *context, struct peer *peer, struct message **message);

    /* Sends what is due. The peer is NULL at an end that connects, until it has one. */
    void (*on_turn)(void *context, struct peer *peer, bool heartbeat);
    void (*on_leave)(void *context, struct peer *peer); /* optional */
};

struct port {
    struct link_settings settings;
    uint64_t id;
    GMutex lock; /* guards these and the role's state */
    GPtrArray *peers;
    GError *failure;
    int news; /* readable after a turn that called port_notify */

    const struct port_role *role;
    void *context;
    struct wire *wire;
    GThread *thread;
    int work;
    bool closing, has_news;
};

/* The port is part of the role's state, which is `context`. */
bool port_open(struct port *port, const struct link_settings *settings,
               const struct port_role *role, void *context, GError **error);

/* Takes leave of the peers. Call it unlocked, and the rest locked. */
void port_close(struct port *port);

/* ---- For the stage's thread ---- */

/* Asks for a turn. */
void port_wake(struct port *port);

/* Unlocks the port until there is news, a signal comes or the time is up. */
void port_wait(struct port *port, int timeout_ms);

/* Whether the one peer is connected. */
bool port_has_peer(const struct port *port);

/* ---- For the role's callbacks ---- */

void port_notify(struct port *port);
bool port_send(struct port *port, struct peer *peer, struct message *message);
bool port_say(struct port *port, struct peer *peer, enum message_kind kind, uint64_t number,
              struct bytes body);
