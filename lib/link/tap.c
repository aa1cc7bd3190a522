/* Each monitor gets a well-formed stream of its own, over the protocol of a lossless link. Whatever
 * does not fit in its backlog becomes a gap. */
#include "link/tap.h"

#include "link/backlog.h"
#include "stream/writer.h"

enum { MAX_MONITORS = 16, FAREWELL_US = 1000000, WAIT_MS = 10 };

struct tap {
    struct port port;
    struct header *header;
    struct segment *segment;
    uint64_t segments;
    struct gap so_far; /* what a monitor that came now would have missed */
    bool ended;
};

struct monitor {
    struct outlet outlet;
    struct tap *tap;
    struct backlog backlog;
    struct stream_writer *writer;
    bool has_header;
    uint64_t segments;
    struct gap missed; /* has a reason while there is one */
};

static bool add_frame(struct outlet *outlet, struct bytes frame, GError **error)
{
    struct monitor *monitor = (struct monitor *)outlet;

    backlog_add(&monitor->backlog, &monitor->tap->port, MESSAGE_FRAME, frame);
    return true;
}

static void close_monitor(struct outlet *outlet)
{
    backlog_clear(&((struct monitor *)outlet)->backlog);
    g_free(outlet);
}

static void put(struct monitor *monitor, struct frame frame)
{
    stream_writer_put(monitor->writer, frame, NULL);
}

/* The rows and times of a frame, as the gap that its loss would leave. */
static struct gap extent_of(const struct frame *frame)
{
    struct gap extent = { .reason = GAP_DROPPED };

    if (frame->kind == FRAME_GAP)
        return (struct gap){ frame->gap.start, frame->gap.end, GAP_DROPPED, frame->gap.lost_rows };
    if (frame->kind != FRAME_BLOCK)
        return (struct gap){ 0 };
    block_span(frame->block, &extent.start, &extent.end);
    extent.lost_rows = (int64_t)frame->block->rows;
    return extent;
}

static void widen(struct gap *gap, struct gap more)
{
    if (!more.reason)
        return;
    if (gap->reason) {
        more.start = MIN(gap->start, more.start);
        more.end = MAX(gap->end, more.end);
    }
    if (__builtin_add_overflow(more.lost_rows, gap->lost_rows, &more.lost_rows))
        more.lost_rows = INT64_MAX;
    *gap = more;
}

/* Sends what the monitor needs before any new frame. */
static void catch_up(struct monitor *monitor)
{
    const struct tap *tap = monitor->tap;

    if (tap->header && !monitor->has_header)
        put(monitor, (struct frame){ .kind = FRAME_HEADER, .header = tap->header });
    if (monitor->segments < tap->segments)
        put(monitor, (struct frame){ .kind = FRAME_SEGMENT, .segment = tap->segment });
    if (monitor->missed.reason)
        put(monitor, (struct frame){ .kind = FRAME_GAP, .gap = monitor->missed });
    monitor->has_header = tap->header != NULL;
    monitor->segments = tap->segments;
    monitor->missed = (struct gap){ 0 };
}

static void offer(struct monitor *monitor, const struct frame *frame, struct gap extent)
{
    if (frame->kind != FRAME_END && backlog_is_full(&monitor->backlog)) {
        widen(&monitor->missed, extent);
        return;
    }
    catch_up(monitor);
    if (frame->kind != FRAME_HEADER && frame->kind != FRAME_SEGMENT)
        put(monitor, *frame);
    if (frame->kind == FRAME_END)
        backlog_add(&monitor->backlog, &monitor->tap->port, MESSAGE_END, (struct bytes){ 0 });
}

static struct monitor *monitor_at(const struct tap *tap, guint index)
{
    return ((struct peer *)tap->port.peers->pdata[index])->data;
}

void tap_put(struct tap *tap, const struct frame *frame)
{
    struct gap extent = extent_of(frame);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&tap->port.lock);

    if (frame->kind == FRAME_HEADER)
        tap->header = header_copy(frame->header);
    if (frame->kind == FRAME_SEGMENT) {
        segment_free(tap->segment);
        tap->segment = segment_copy(frame->segment);
        tap->segments++;
    }
    tap->ended = frame->kind == FRAME_END;
    widen(&tap->so_far, extent);
    for (guint i = 0; i < tap->port.peers->len; i++)
        offer(monitor_at(tap, i), frame, extent);
    if (tap->port.peers->len > 0)
        port_wake(&tap->port);
}

static bool on_message(void *context, struct peer *peer, struct message **message)
{
    struct tap *tap = context;
    struct monitor *monitor = peer->data;
    bool is_too_late = !monitor && tap->ended;

    if (!monitor) {
        monitor = peer->data = g_new0(struct monitor, 1);
        monitor->outlet = (struct outlet){ .send = add_frame, .close = close_monitor };
        monitor->tap = tap;
        monitor->writer = stream_writer_new(&monitor->outlet);
        monitor->missed = tap->so_far;
    }
    if (is_too_late || !backlog_take_receipt(&monitor->backlog, &tap->port, peer, *message))
        return false;
    if (!backlog_is_full(&monitor->backlog))
        catch_up(monitor);
    return true;
}

static void on_turn(void *context, struct peer *peer, bool heartbeat)
{
    struct monitor *monitor = peer->data;

    backlog_send(&monitor->backlog, &((struct tap *)context)->port, peer, heartbeat);
}

static void on_leave(void *context, struct peer *peer)
{
    stream_writer_free(((struct monitor *)peer->data)->writer);
}

struct tap *tap_open(const struct link_settings *settings, GError **error)
{
    static const struct port_role role = { .peer_name = "monitor",
                                           .max_peers = MAX_MONITORS,
                                           .on_message = on_message,
                                           .on_turn = on_turn,
                                           .on_leave = on_leave };
    struct tap *tap = g_new0(struct tap, 1);

    if (port_open(&tap->port, settings, &role, tap, error))
        return tap;
    g_free(tap);
    return NULL;
}

static bool is_drained(const struct tap *tap)
{
    for (guint i = 0; i < tap->port.peers->len; i++)
        if (monitor_at(tap, i)->backlog.messages.length > 0)
            return false;
    return true;
}

void tap_close(struct tap *tap)
{
    int64_t deadline = g_get_monotonic_time() + FAREWELL_US;

    g_mutex_lock(&tap->port.lock);
    while (!is_drained(tap) && g_get_monotonic_time() < deadline)
        port_wait(&tap->port, WAIT_MS);
    g_mutex_unlock(&tap->port.lock);
    port_close(&tap->port);
    header_free(tap->header);
    segment_free(tap->segment);
    g_free(tap);
}
