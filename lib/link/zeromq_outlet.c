/* The writing end of a lossless link. */
#include "link/backlog.h"

enum {
    WAIT_MS = 100,
    PARTING_US = 2000000, /* how long a failed or stopped stage waits for its reader */
};

struct zeromq_outlet {
    struct outlet outlet;
    struct port port;
    struct backlog backlog;
    int64_t parting_since;
};

static bool on_message(void *context, struct peer *peer, struct message **message)
{
    struct zeromq_outlet *self = context;

    return backlog_take_receipt(&self->backlog, &self->port, peer, *message);
}

static void on_turn(void *context, struct peer *peer, bool heartbeat)
{
    struct zeromq_outlet *self = context;

    backlog_send(&self->backlog, &self->port, peer, heartbeat);
}

/* Waits a little for the reader, unless there is no point. */
static bool await_reader(struct zeromq_outlet *self, bool failed, GError **error)
{
    struct port *port = &self->port;
    uint64_t taken = self->backlog.taken;

    if (port->failure)
        return fail(error, "%s", port->failure->message);
    if (!self->parting_since && (port->settings.stop_request() || (failed && !port_has_peer(port))))
        self->parting_since = g_get_monotonic_time();
    if (self->parting_since && g_get_monotonic_time() - self->parting_since > PARTING_US)
        return fail(error, "stopped before a reader at %s took the whole stream",
                    port->settings.endpoint.address);
    port_wait(port, WAIT_MS);
    if (self->backlog.taken > taken)
        self->parting_since = 0;
    return true;
}

static bool send_frame(struct outlet *outlet, struct bytes frame, GError **error)
{
    struct zeromq_outlet *self = (struct zeromq_outlet *)outlet;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->port.lock);

    while (self->port.failure || backlog_is_full(&self->backlog))
        if (!await_reader(self, false, error))
            return false;
    backlog_add(&self->backlog, &self->port, MESSAGE_FRAME, frame);
    if (!port_has_peer(&self->port))
        return true;
    /* From this thread, since waking the port's would add to a live rig's delay. */
    on_turn(self, self->port.peers->pdata[0], false);
    if (self->backlog.unsent || wire_needs_turn(self->port.wire))
        port_wake(&self->port);
    return true;
}

static void shut(struct outlet *outlet)
{
    struct zeromq_outlet *self = (struct zeromq_outlet *)outlet;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->port.lock);

    backlog_add(&self->backlog, &self->port, MESSAGE_END, (struct bytes){ 0 });
    port_wake(&self->port);
}

static bool finish(struct outlet *outlet, bool failed, GError **error)
{
    struct zeromq_outlet *self = (struct zeromq_outlet *)outlet;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->port.lock);

    while (self->backlog.messages.length > 0)
        if (!await_reader(self, failed, error))
            return false;
    return true;
}

static void close_outlet(struct outlet *outlet)
{
    struct zeromq_outlet *self = (struct zeromq_outlet *)outlet;

    port_close(&self->port);
    backlog_clear(&self->backlog);
    g_free(self);
}

struct outlet *zeromq_outlet_open(const struct link_settings *settings, GError **error)
{
    static const struct port_role role = {
        .peer_name = "reader", .max_peers = 1, .on_message = on_message, .on_turn = on_turn
    };
    struct zeromq_outlet *self = g_new0(struct zeromq_outlet, 1);

    self->outlet = (struct outlet){
        .send = send_frame, .shut = shut, .finish = finish, .close = close_outlet
    };
    if (port_open(&self->port, settings, &role, self, error))
        return &self->outlet;
    g_free(self);
    return NULL;
}
