/* Accelerometer samples as CSV lines on a socket, from one sender after another. */
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "live/feed.h"
#include "live/listener.h"

enum { WAIT_MS = 100, SILENT_WAITS = 30, MAX_HEADING_BYTES = 4096, DRAIN_US = 1000000 };

struct socket_src {
    const char *address;
    struct capture_options capture;
    struct feed feed;
    struct listener listener;
    char *heading;
    int64_t waits; /* since the sender's last sample */
    int64_t drain_deadline;
};

static const struct option_spec options[] = {
    { .name = "ADDRESS",
      .operand = true,
      .type = OPTION_TEXT,
      .offset = offsetof(struct socket_src, address),
      .fallback = "wrist.sock",
      .unrecorded = true,
      .help = "a Unix socket's path, a port on loopback, or IP:PORT" },
    { .type = OPTION_GROUP,
      .group = capture_option_specs,
      .offset = offsetof(struct socket_src, capture) },
    { .type = OPTION_GROUP, .group = feed_options, .offset = offsetof(struct socket_src, feed) },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct socket_src *self = stage_state(stage);

    return capture_options_check(&self->capture, error) &&
           listener_parse(&self->listener, self->address, error);
}

static bool sender_is_waiting(const struct socket_src *self, int timeout_ms)
{
    return poll(&(struct pollfd){ self->listener.descriptor, POLLIN, 0 }, 1, timeout_ms) > 0;
}

/* After a signal, what has already arrived is still read, unless it never ends. */
static bool may_read(struct stage *stage)
{
    struct socket_src *self = stage_state(stage);

    if (stage_running(stage))
        return true;
    if (!self->drain_deadline)
        self->drain_deadline = g_get_monotonic_time() + DRAIN_US;
    return g_get_monotonic_time() < self->drain_deadline;
}

/* A sender that lost its network comes back without having closed, so a silent one gives way. */
static bool on_waiting(void *stage)
{
    struct socket_src *self = stage_state(stage);

    feed_idle(&self->feed);
    return stage_running(stage) && (++self->waits <= SILENT_WAITS || !sender_is_waiting(self, 0));
}

/* A sender that comes back in the middle of its data goes on under the same heading. */
static void restore_heading(struct socket_src *self, struct text_input *input)
{
    if (self->heading && text_input_hold(input, 1, NULL) && text_input_held(input).size &&
        strchr(G_CSET_DIGITS "+-.", text_input_held(input).data[0]))
        text_input_prepend(input, self->heading);
}

static char *read_heading(struct text_input *input)
{
    do {
        struct bytes held = text_input_held(input);
        const uint8_t *end = held.size ? memchr(held.data, '\n', held.size) : NULL;

        if (end && !strchr(G_CSET_DIGITS "+-.", held.data[0]))
            return g_strndup((const char *)held.data, (size_t)(end + 1 - held.data));
        if (end || held.size > MAX_HEADING_BYTES)
            break;
    } while (text_input_fill(input, NULL));
    return NULL;
}

static void relay_rows(struct stage *stage, struct capture *capture)
{
    struct socket_src *self = stage_state(stage);
    struct sample sample;

    while (may_read(stage)) {
        g_autoptr(GError) fault = NULL;

        if (capture_next(capture, &sample, &fault)) {
            feed_sample(&self->feed, &sample);
            self->waits = 0;
            continue;
        }
        if (fault)
            feed_complain(&self->feed, "left out %s", fault->message);
        if (!fault || !csv_reader_check(capture->reader, NULL))
            break;
    }
}

static bool serve_sender(struct stage *stage, int descriptor, GError **error)
{
    struct socket_src *self = stage_state(stage);
    struct input_watch watch = { .waiting = on_waiting, .context = stage };
    OWNED(text_input) input = text_input_from_descriptor(descriptor, "the sender's data", watch);
    struct segment names = { .subject = self->capture.subject,
                             .visit = self->capture.visit,
                             .source = "socket-src" };

    self->waits = 0;
    restore_heading(self, input);

    g_autofree char *heading = read_heading(input);

    if (text_input_held(input).size == 0)
        return true;

    OWNED(capture) capture = capture_open(g_steal_pointer(&input), &self->capture, error);

    if (!capture || !relay_open(&self->feed.relay, stage, capture, names, error))
        return false;
    g_free(self->heading);
    self->heading = g_steal_pointer(&heading);
    relay_rows(stage, capture);
    relay_break(&self->feed.relay);
    return true;
}

static bool produce(struct stage *stage, GError **error)
{
    struct socket_src *self = stage_state(stage);

    self->feed.relay.stage = stage;
    stage_set_live(stage);
    if (!listener_open(&self->listener, error))
        return false;

    g_autofree char *name = listener_name(&self->listener);

    stage_note(stage, "listening on %s%s", name,
               listener_is_remote(&self->listener) ? ", where anyone on the network can send" : "");
    while (stage_running(stage) || (may_read(stage) && sender_is_waiting(self, 0))) {
        g_autoptr(GError) fault = NULL;

        feed_idle(&self->feed);

        int descriptor = sender_is_waiting(self, WAIT_MS)
                             ? accept4(self->listener.descriptor, NULL, NULL, SOCK_CLOEXEC)
                             : -1;

        if (descriptor >= 0 && !serve_sender(stage, descriptor, &fault))
            feed_complain(&self->feed, "refused %s", fault->message);
    }
    return feed_end(&self->feed, error);
}

static void on_close(struct stage *stage)
{
    struct socket_src *self = stage_state(stage);

    listener_close(&self->listener);
    g_free(self->heading);
}

static const struct stage_spec spec = {
    .name = "socket-src",
    .summary = "take live accelerometer samples as CSV lines on a socket",
    .kind = STAGE_SOURCE,
    .produces = "samples",
    .options = options,
    .state_size = sizeof(struct socket_src),
    .on_start = on_start,
    .produce = produce,
    .on_close = on_close,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
