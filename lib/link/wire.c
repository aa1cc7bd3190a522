#include "link/wire.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "link/gate.h"
#include "stream/frame.h"

enum {
    SMALL_MESSAGE_BYTES = 4096, /* a receipt, or a step of the handshake */
    QUEUE_MESSAGES = 4 * WINDOW_MESSAGES,
    STRANGER_QUEUE_MESSAGES = 4, /* for each client of an end that takes large messages */
    LINGER_MS = 1000,
    HEARTBEAT_MS = 1000,
    HANDSHAKE_ATTEMPTS = 8,
};

struct wire {
    const struct link_settings *settings;
    void *context, *socket;
    void *monitor, *gate; /* of an end that connects, and of one that binds with keys */
    bool owns_path, connected, wants_room;
    struct route route;
    int failed_handshakes;
    uint64_t connections, refusals;
};

static void set_option(struct wire *wire, int option, int value)
{
    zmq.setsockopt(wire->socket, option, &value, sizeof value);
}

static int get_option(void *socket, int option)
{
    int value = -1;

    if (socket)
        zmq.getsockopt(socket, option, &value, &(size_t){ sizeof value });
    return value;
}

static void configure(struct wire *wire, bool reads_frames)
{
    const struct endpoint *endpoint = &wire->settings->endpoint;
    int64_t largest = SMALL_MESSAGE_BYTES + (reads_frames ? FRAME_MAX_BYTES : 0);

    zmq.setsockopt(wire->socket, ZMQ_MAXMSGSIZE, &largest, sizeof largest);
    set_option(wire, ZMQ_LINGER, LINGER_MS);
    set_option(wire, ZMQ_SNDHWM, QUEUE_MESSAGES);
    set_option(wire, ZMQ_RCVHWM,
               reads_frames && endpoint->binds ? STRANGER_QUEUE_MESSAGES : QUEUE_MESSAGES);
    set_option(wire, endpoint->binds ? ZMQ_ROUTER_MANDATORY : ZMQ_IMMEDIATE, 1);
    set_option(wire, ZMQ_RECONNECT_IVL, 5);
    set_option(wire, ZMQ_RECONNECT_IVL_MAX, 200);
    set_option(wire, ZMQ_IPV6, *endpoint_place(endpoint) == '[');
    /* On one machine the kernel reports a death, so silence only means a suspended peer. */
    if (endpoint->remote) {
        set_option(wire, ZMQ_HEARTBEAT_IVL, HEARTBEAT_MS);
        set_option(wire, ZMQ_HEARTBEAT_TIMEOUT, SILENCE_MS);
        set_option(wire, ZMQ_CONNECT_TIMEOUT, SILENCE_MS);
        set_option(wire, ZMQ_TCP_MAXRT, SILENCE_MS); /* no heartbeat starts behind unsent data */
    }
    if (wire->settings->own)
        wire->gate = gate_secure(wire->context, wire->socket, wire->settings);
}

static bool attach(struct wire *wire, GError **error)
{
    static const char events[] = "inproc://events";
    const struct endpoint *endpoint = &wire->settings->endpoint;
    g_autoptr(GString) address = g_string_new(endpoint->address);

    g_string_replace(address, "tcp://localhost:", "tcp://127.0.0.1:", 1); /* bind takes no names */
    if (!endpoint->binds) {
        zmq.socket_monitor(wire->socket, events,
                           ZMQ_EVENT_DISCONNECTED | ZMQ_EVENT_HANDSHAKE_SUCCEEDED |
                               ZMQ_EVENT_HANDSHAKE_FAILED_NO_DETAIL |
                               ZMQ_EVENT_HANDSHAKE_FAILED_PROTOCOL |
                               ZMQ_EVENT_HANDSHAKE_FAILED_AUTH);
        wire->monitor = zmq.socket(wire->context, ZMQ_PAIR);
        return (zmq.connect(wire->monitor, events) == 0 &&
                zmq.connect(wire->socket, address->str) == 0) ||
               fail(error, "cannot connect to %s: %s", endpoint->address, zmq.strerror(errno));
    }
    if (endpoint->kind == ENDPOINT_IPC) {
        int listener = gate_listen(endpoint_place(endpoint), error);

        if (listener < 0)
            return false;
        wire->owns_path = true;
        set_option(wire, ZMQ_USE_FD, listener);
    }
    return zmq.bind(wire->socket, address->str) == 0 ||
           fail(error, "cannot bind %s: %s", endpoint->address, zmq.strerror(errno));
}

struct wire *wire_open(const struct link_settings *settings, bool reads_frames, GError **error)
{
    if (!zeromq_load(error))
        return NULL;

    struct wire *wire = g_new0(struct wire, 1);

    wire->settings = settings;
    wire->context = zmq.ctx_new(); /* its own, since a context has one list of allowed clients */
    wire->socket = zmq.socket(wire->context, settings->endpoint.binds ? ZMQ_ROUTER : ZMQ_DEALER);
    configure(wire, reads_frames);
    if (attach(wire, error))
        return wire;
    wire_close(wire);
    return NULL;
}

void wire_close(struct wire *wire)
{
    if (wire->owns_path)
        unlink(endpoint_place(&wire->settings->endpoint));
    if (wire->monitor) {
        zmq.socket_monitor(wire->socket, NULL, 0);
        zmq.close(wire->monitor);
    }
    if (wire->gate)
        zmq.close(wire->gate);
    zmq.close(wire->socket);
    while (zmq.ctx_term(wire->context) != 0 && errno == EINTR)
        continue;
    g_free(wire);
}

static bool take_event(struct wire *wire, uint16_t event, GError **error)
{
    const char *address = wire->settings->endpoint.address;

    wire->connected = event == ZMQ_EVENT_HANDSHAKE_SUCCEEDED;
    if (wire->connected) {
        wire->connections++;
        wire->route.size = sizeof wire->connections;
        memcpy(wire->route.bytes, &wire->connections, sizeof wire->connections);
        /* Makes the socket notice that the last connection has gone, before anything is sent. */
        get_option(wire->socket, ZMQ_EVENTS);
        return true;
    }
    if (event == ZMQ_EVENT_HANDSHAKE_FAILED_AUTH)
        return fail(error, "%s refuses our key; add its .pub file to --link-allow at that end",
                    address);
    if (event == ZMQ_EVENT_DISCONNECTED || wire->connections > 0)
        return true;
    /* A server with another key just hangs up, but so does a tunnel that leads nowhere yet. */
    if (event == ZMQ_EVENT_HANDSHAKE_FAILED_NO_DETAIL &&
        (!wire->settings->own || ++wire->failed_handshakes < HANDSHAKE_ATTEMPTS))
        return true;
    return fail(error, "%s hangs up on us: %s", address,
                wire->settings->own
                    ? "--link-server is the wrong key, or that end has no keys"
                    : "it wants keys (--link-key and --link-server), or is not an ethoduct link");
}

static bool take_events(struct wire *wire, GError **error)
{
    uint16_t event;

    while (zmq.recv(wire->monitor, &event, sizeof event, ZMQ_DONTWAIT) >= 0) {
        zmq.recv(wire->monitor, &(char){ 0 }, 1, 0); /* its address */
        if (!take_event(wire, event, error))
            return false;
    }
    return true;
}

static void answer_client(struct wire *wire)
{
    const struct link_settings *settings = wire->settings;

    /* Told at the 1st, 2nd, 4th and so on, so that a stubborn client cannot fill the log. */
    if (gate_answer(wire->gate, settings) || __builtin_popcountll(++wire->refusals) != 1)
        return;

    g_autofree char *text = g_strdup_printf(
        "%s refused a client whose key is not allowed (%" G_GUINT64_FORMAT " so far)",
        settings->endpoint.address, wire->refusals);

    settings->note(settings->context, text);
}

static bool has_input(void *socket)
{
    return socket && (MAX(get_option(socket, ZMQ_EVENTS), 0) & ZMQ_POLLIN);
}

bool wire_needs_turn(struct wire *wire)
{
    return has_input(wire->socket);
}

bool wire_wait(struct wire *wire, GMutex *lock, int descriptor, int timeout_ms, GError **error)
{
    void *helper = wire->monitor ? wire->monitor : wire->gate;
    int wanted = ZMQ_POLLIN | (wire->wants_room ? ZMQ_POLLOUT : 0);
    struct pollfd items[] = { { get_option(wire->socket, ZMQ_FD), POLLIN, 0 },
                              { descriptor, POLLIN, 0 },
                              { get_option(helper, ZMQ_FD), POLLIN, 0 } };

    /* A socket's descriptor tells only of changes since its events were last asked for. */
    bool is_helped = has_input(helper);
    bool is_ready = is_helped || (get_option(wire->socket, ZMQ_EVENTS) & wanted);

    wire->wants_room = false;
    g_mutex_unlock(lock);
    poll(items, G_N_ELEMENTS(items), is_ready ? 0 : timeout_ms);
    g_mutex_lock(lock);
    if (!is_helped && !(items[2].revents && has_input(helper)))
        return true;
    if (wire->monitor)
        return take_events(wire, error);
    answer_client(wire);
    return true;
}

bool wire_receive(struct wire *wire, struct route *route, struct message **message)
{
    zmq_msg_t part;
    size_t parts = 0;

    *route = wire->route;
    if (!wire->monitor) {
        int size = zmq.recv(wire->socket, route->bytes, sizeof route->bytes, ZMQ_DONTWAIT);

        if (size < 0)
            return false;
        route->size = (uint8_t)size;
    }
    zmq.msg_init(&part);
    while ((parts == 0 || zmq.msg_more(&part)) &&
           zmq.msg_recv(&part, wire->socket, ZMQ_DONTWAIT) >= 0)
        parts++;
    *message = parts == 1 ? message_parse(&part) : NULL;
    zmq.msg_close(&part);
    return parts > 0;
}

const struct route *wire_route(const struct wire *wire)
{
    return &wire->route;
}

enum delivery wire_send(struct wire *wire, const struct route *route, struct message *message)
{
    zmq_msg_t shared;

    if (wire->monitor && !wire->connected)
        return DELIVERY_NO_ROUTE;
    if (!wire->monitor &&
        zmq.send(wire->socket, route->bytes, route->size, ZMQ_DONTWAIT | ZMQ_SNDMORE) < 0)
        return errno == EAGAIN ? DELIVERY_FULL : DELIVERY_NO_ROUTE;
    zmq.msg_init(&shared);
    zmq.msg_copy(&shared, &message->whole);
    if (zmq.msg_send(&shared, wire->socket, ZMQ_DONTWAIT) >= 0)
        return DELIVERY_QUEUED;
    zmq.msg_close(&shared);
    wire->wants_room = wire->monitor != NULL;
    return DELIVERY_FULL;
}
