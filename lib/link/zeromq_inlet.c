/* The reading end of a lossless link or a tap. */
#include <string.h>

#include "link/port.h"
#include "stream/frame.h"

enum {
    /* Receipts go out well before the writer's window is full. */
    RECEIPT_BYTES = WINDOW_BYTES / 2,
    RECEIPT_MESSAGES = WINDOW_MESSAGES / 4,
    ROUND_TRIPS = 16, /* timed at once on pairing, and the most that are remembered */
    ROUND_TRIPS_US = 500000,
    FAREWELL_US = 1000000,
    WAIT_MS = 10,
};

struct zeromq_inlet {
    struct inlet inlet;
    struct port port;
    GQueue arrived;
    size_t arrived_bytes;
    struct message *current;
    uint64_t taken, told; /* messages given to the stage, and the number in the last receipt */
    size_t untold_bytes;
    bool receipt_due;
    struct clock_offset offsets[ROUND_TRIPS];
    size_t round_trips;
};

/* The writer read its clock between our two readings, which bounds the offset. */
static void time_round_trip(struct zeromq_inlet *self, struct bytes body)
{
    int64_t clocks[2], now = message_clock();

    if (body.size != sizeof clocks)
        return;
    memcpy(clocks, body.data, sizeof clocks);
    if (clocks[0] < 0 || clocks[0] > now || clocks[1] < 0)
        return;

    int64_t half = (now - clocks[0] + 1) / 2;

    self->offsets[self->round_trips++ % ROUND_TRIPS] =
        (struct clock_offset){ .offset = now - half - clocks[1], .error = half };
    self->receipt_due |= self->round_trips < ROUND_TRIPS;
}

static bool on_message(void *context, struct peer *peer, struct message **message)
{
    struct zeromq_inlet *self = context;

    self->receipt_due |= !peer->data || peer->rerouted;
    peer->data = self;
    peer->rerouted = false;
    if ((*message)->kind == MESSAGE_PULSE) {
        time_round_trip(self, (*message)->body);
        return true;
    }
    /* After a cut, the writer sends again all that it has no receipt for. */
    if ((*message)->number != self->taken + self->arrived.length)
        return true;
    if (self->arrived_bytes > 2 * (WINDOW_BYTES + FRAME_MAX_BYTES) ||
        self->arrived.length > 2 * WINDOW_MESSAGES)
        return false;
    if (self->arrived.length == 0)
        port_notify(&self->port);
    self->arrived_bytes += (*message)->body.size;
    g_queue_push_tail(&self->arrived, g_steal_pointer(message));
    return true;
}

static void on_turn(void *context, struct peer *peer, bool heartbeat)
{
    struct zeromq_inlet *self = context;
    int64_t clock = message_clock();
    bool asks_time = heartbeat || self->round_trips < ROUND_TRIPS;

    if (!heartbeat && !self->receipt_due)
        return;
    self->receipt_due = !port_say(&self->port, peer, MESSAGE_RECEIPT, self->taken,
                                  (struct bytes){ (void *)&clock, asks_time ? sizeof clock : 0 });
    self->told = self->taken;
    self->untold_bytes = 0;
}

static bool has_ended(const struct zeromq_inlet *self)
{
    return self->current && self->current->kind == MESSAGE_END;
}

static void take_next(struct zeromq_inlet *self)
{
    message_free(self->current);
    self->current = g_queue_pop_head(&self->arrived);
    self->arrived_bytes -= self->current->body.size;
    self->untold_bytes += self->current->body.size;
    self->taken++;
    if (has_ended(self) || self->untold_bytes >= RECEIPT_BYTES ||
        self->taken - self->told >= RECEIPT_MESSAGES) {
        self->receipt_due = true;
        port_wake(&self->port);
    }
}

static enum arrival receive(struct inlet *inlet, int timeout_ms, struct bytes *frame,
                            GError **error)
{
    struct zeromq_inlet *self = (struct zeromq_inlet *)inlet;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->port.lock);

    if (has_ended(self))
        return ARRIVAL_CLOSED;
    if (self->arrived.length == 0 && !self->port.failure)
        port_wait(&self->port, timeout_ms);
    if (self->arrived.length > 0) {
        take_next(self);
        *frame = self->current->body;
        return has_ended(self) ? ARRIVAL_CLOSED : ARRIVED;
    }
    if (!self->port.failure)
        return ARRIVAL_PENDING;
    fail(error, "%s", self->port.failure->message);
    return ARRIVAL_FAILED;
}

static struct clock_offset measure_offset(struct inlet *inlet)
{
    struct zeromq_inlet *self = (struct zeromq_inlet *)inlet;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->port.lock);
    int64_t deadline = g_get_monotonic_time() + ROUND_TRIPS_US;

    /* A writer that tells its clock does so before its first frame. */
    while (self->round_trips > 0 && self->round_trips < ROUND_TRIPS && !self->port.failure &&
           g_get_monotonic_time() < deadline)
        port_wait(&self->port, WAIT_MS);

    struct clock_offset best = self->offsets[0];

    for (size_t i = 1; i < MIN(self->round_trips, ROUND_TRIPS); i++)
        if (self->offsets[i].error < best.error)
            best = self->offsets[i];
    return best;
}

/* The writer leaves once it has the last receipt, which a cut may have swallowed. One that has not
 * been met yet gets a moment to come, so that it does not wait for a reader that has gone. */
static bool should_stay(const struct zeromq_inlet *self)
{
    return !self->port.failure && !self->port.settings.stop_request() &&
           (has_ended(self) || self->port.peers->len == 0);
}

static void close_inlet(struct inlet *inlet)
{
    struct zeromq_inlet *self = (struct zeromq_inlet *)inlet;
    int64_t deadline = g_get_monotonic_time() + FAREWELL_US;

    g_mutex_lock(&self->port.lock);
    while (should_stay(self) && g_get_monotonic_time() < deadline)
        port_wait(&self->port, WAIT_MS);
    g_mutex_unlock(&self->port.lock);
    port_close(&self->port);
    g_queue_clear_full(&self->arrived, (GDestroyNotify)message_free);
    message_free(self->current);
    g_free(self);
}

struct inlet *zeromq_inlet_open(const struct link_settings *settings, GError **error)
{
    static const struct port_role role = { .peer_name = "writer",
                                           .reads_frames = true,
                                           .max_peers = 1,
                                           .on_message = on_message,
                                           .on_turn = on_turn };
    struct zeromq_inlet *self = g_new0(struct zeromq_inlet, 1);

    if (!port_open(&self->port, settings, &role, self, error)) {
        g_free(self);
        return NULL;
    }
    self->inlet = (struct inlet){ .receive = receive,
                                  .measure_offset = measure_offset,
                                  .close = close_inlet,
                                  .descriptor = self->port.news };
    return &self->inlet;
}
