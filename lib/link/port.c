#include "link/port.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "text/duration.h"

enum {
    HEARTBEAT_US = 250000,
    IPC_TIMEOUT_US = 200000, /* ipc is never cut: this only lets a peer's last words be read */
    NOTE_AFTER_US = 5000000,
    MESSAGES_A_TURN = 256,
};

static struct peer *only_peer(const struct port *port)
{
    return port->peers->len > 0 ? port->peers->pdata[0] : NULL;
}

bool port_has_peer(const struct port *port)
{
    return only_peer(port) && !only_peer(port)->absent_since;
}

void port_notify(struct port *port)
{
    port->has_news = true;
}

void port_wake(struct port *port)
{
    eventfd_write(port->work, 1);
}

void port_wait(struct port *port, int timeout_ms)
{
    /* The caller has just looked, under the lock, so any news so far is stale. */
    eventfd_read(port->news, &(eventfd_t){ 0 });
    if (timeout_ms == 0)
        return;
    g_mutex_unlock(&port->lock);
    poll(&(struct pollfd){ .fd = port->news, .events = POLLIN }, 1, timeout_ms);
    g_mutex_lock(&port->lock);
}

bool port_send(struct port *port, struct peer *peer, struct message *message)
{
    enum delivery delivery = wire_send(port->wire, peer ? &peer->route : NULL, message);

    if (delivery == DELIVERY_NO_ROUTE && peer && !peer->absent_since)
        peer->absent_since = g_get_monotonic_time();
    return delivery == DELIVERY_QUEUED;
}

bool port_say(struct port *port, struct peer *peer, enum message_kind kind, uint64_t number,
              struct bytes body)
{
    OWNED(message) message = message_new(kind, port->id, number, body);

    return port_send(port, peer, message);
}

static void take_leave(struct port *port, struct peer *peer, const char *reason)
{
    port_say(port, peer, MESSAGE_LEAVE, 0, (struct bytes){ (const void *)reason, strlen(reason) });
}

/* `what` completes "the reader at ADDRESS". */
static void lose(struct port *port, struct peer *peer, const char *what)
{
    if (port->role->max_peers == 1)
        fail(&port->failure, "the %s at %s %s", port->role->peer_name,
             port->settings.endpoint.address, what);
    if (peer && port->role->on_leave)
        port->role->on_leave(port->context, peer);
    g_ptr_array_remove(port->peers, peer);
    port_notify(port);
}

static void follow(struct peer *peer, const struct route *route)
{
    peer->rerouted |= memcmp(&peer->route, route, 1U + route->size) != 0;
    peer->route = *route;
}

static struct peer *admit(struct port *port, uint64_t id, const struct route *route)
{
    struct peer newcomer = { .id = id, .route = *route }, *known = only_peer(port);

    if (port->peers->len < port->role->max_peers) {
        g_ptr_array_add(port->peers, g_memdup2(&newcomer, sizeof newcomer));
        return port->peers->pdata[port->peers->len - 1];
    }
    if (port->role->max_peers > 1) {
        take_leave(port, &newcomer, "the tap has all the monitors that it can serve");
    } else if (port->settings.endpoint.binds && !known->absent_since) {
        take_leave(port, &newcomer, "the link is taken; monitors need a --tap");
    } else {
        take_leave(port, &newcomer, "its stream began with an earlier peer; start both ends again");
        lose(port, known, "was restarted in the middle of the stream");
    }
    return NULL;
}

static void take_farewell(struct port *port, struct peer *peer, struct bytes reason)
{
    g_autofree char *excerpt = error_excerpt((const char *)reason.data, reason.size);
    g_autofree char *refusal = g_strconcat("refuses us: ", excerpt, NULL);

    if (peer || !port->settings.endpoint.binds)
        lose(port, peer, reason.size > 0 ? refusal : "left before the end of the stream");
}

static void take_message(struct port *port, const struct route *route, struct message **message)
{
    enum message_kind kind = (*message)->kind;
    bool from_writer = kind == MESSAGE_FRAME || kind == MESSAGE_END || kind == MESSAGE_PULSE;
    struct peer *peer = NULL;

    for (guint i = 0; i < port->peers->len; i++)
        if (((struct peer *)port->peers->pdata[i])->id == (*message)->sender)
            peer = port->peers->pdata[i];
    if (kind == MESSAGE_LEAVE) {
        take_farewell(port, peer, (*message)->body);
        return;
    }
    if (port->role->reads_frames ? !from_writer : kind != MESSAGE_RECEIPT) {
        take_leave(port, &(struct peer){ .route = *route }, "a link joins a writer to a reader");
        return;
    }
    if (!peer)
        peer = admit(port, (*message)->sender, route);
    if (!peer)
        return;
    follow(peer, route);
    peer->heard = g_get_monotonic_time();
    peer->absent_since = 0;
    if (!port->role->on_message(port->context, peer, message)) {
        take_leave(port, peer, "we are out of step; start both ends again");
        lose(port, peer, "is out of step: it began with an earlier peer, or breaks the protocol");
    }
}

static void take_messages(struct port *port)
{
    struct route route;

    for (int i = 0; i < MESSAGES_A_TURN && !port->failure; i++) {
        OWNED(message) message = NULL;

        if (!wire_receive(port->wire, &route, &message))
            return;
        if (message)
            take_message(port, &route, &message);
    }
}

static void serve_peers(struct port *port, bool heartbeat)
{
    const struct link_settings *settings = &port->settings;
    bool is_ipc = settings->endpoint.kind == ENDPOINT_IPC;
    int64_t timeout = is_ipc ? IPC_TIMEOUT_US : settings->timeout / 1000;
    int64_t now = g_get_monotonic_time();

    if (!settings->endpoint.binds && !only_peer(port))
        port->role->on_turn(port->context, NULL, true);
    for (guint i = port->peers->len; i-- > 0;) {
        struct peer *peer = port->peers->pdata[i];

        if (!settings->endpoint.binds)
            follow(peer, wire_route(port->wire));
        if (settings->endpoint.remote && !peer->absent_since &&
            now - peer->heard > SILENCE_MS * 1000)
            peer->absent_since = now;
        if (peer->absent_since && now - peer->absent_since > timeout)
            lose(port, peer, is_ipc ? "was killed" : "was killed, or the network is down");
        else
            port->role->on_turn(port->context, peer, heartbeat);
    }
}

static void await_first_peer(struct port *port, int64_t waited_us, bool *noted)
{
    const struct link_settings *settings = &port->settings;
    g_autofree char *limit = duration_describe(settings->wait);

    if (waited_us > settings->wait / 1000) {
        g_autofree char *what = g_strdup_printf("did not come within %s (--link-wait)", limit);

        lose(port, NULL, what);
    } else if (waited_us > NOTE_AFTER_US && !*noted) {
        g_autofree char *text = g_strdup_printf("waiting up to %s for a %s at %s", limit,
                                                port->role->peer_name, settings->endpoint.address);

        settings->note(settings->context, text);
        *noted = true;
    }
}

static void *serve(void *data)
{
    struct port *port = data;
    int64_t start = g_get_monotonic_time(), next_heartbeat = start;
    bool noted = false;

    for (bool done = false; !done;) {
        g_autoptr(GError) fault = NULL;

        g_mutex_lock(&port->lock);
        wire_wait(port->wire, &port->lock, port->work, HEARTBEAT_US / 1000, &fault);
        eventfd_read(port->work, &(eventfd_t){ 0 });

        int64_t now = g_get_monotonic_time();
        bool heartbeat = now >= next_heartbeat;

        if (heartbeat)
            next_heartbeat = now + HEARTBEAT_US;
        if (fault)
            fail(&port->failure, "%s", fault->message);
        take_messages(port);
        if (!port->failure)
            serve_peers(port, heartbeat);
        if (!port->failure && !only_peer(port) && port->role->max_peers == 1)
            await_first_peer(port, now - start, &noted);
        done = port->closing || port->failure;

        bool has_news = port->has_news || done;

        port->has_news = false;
        g_mutex_unlock(&port->lock); /* first, or the woken stage would only wait for it */
        if (has_news)
            eventfd_write(port->news, 1);
    }
    return NULL;
}

bool port_open(struct port *port, const struct link_settings *settings,
               const struct port_role *role, void *context, GError **error)
{
    sigset_t all, before;

    *port = (struct port){ .settings = *settings, .role = role, .context = context };
    port->wire = wire_open(&port->settings, role->reads_frames, error);
    if (!port->wire)
        return false;
    port->id = (uint64_t)g_random_int() << 32 | g_random_int();
    port->peers = g_ptr_array_new_with_free_func(g_free);
    port->news = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    port->work = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    g_mutex_init(&port->lock);
    sigfillset(&all); /* signals must reach the stage's thread, to end its waits */
    pthread_sigmask(SIG_SETMASK, &all, &before);
    port->thread = g_thread_new("link", serve, port);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return true;
}

void port_close(struct port *port)
{
    g_mutex_lock(&port->lock);
    port->closing = true;
    port_wake(port);
    g_mutex_unlock(&port->lock);
    g_thread_join(port->thread);
    while (only_peer(port)) {
        take_leave(port, only_peer(port), "");
        lose(port, only_peer(port), "is no longer needed");
    }
    wire_close(port->wire);
    g_ptr_array_unref(port->peers);
    g_clear_error(&port->failure);
    g_mutex_clear(&port->lock);
    close(port->news);
    close(port->work);
}
