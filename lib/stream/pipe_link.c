#include "stream/link.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/output_file.h"
#include "stream/frame.h"

/* A pipe that holds a few blocks lets both stages run without waking each other for every one. */
enum { PIPE_BYTES = 1 << 20, READ_BYTES = 1 << 16 };

struct pipe_inlet {
    struct inlet inlet;
    GByteArray *buffer;
    size_t start; /* of the frame being read */
    struct packed_scan scan;
    bool delivered;
};

struct pipe_outlet {
    struct outlet outlet;
    int descriptor;
};

static enum arrival read_more(struct pipe_inlet *self, int timeout_ms, GError **error)
{
    if (poll(&(struct pollfd){ .fd = self->inlet.descriptor, .events = POLLIN }, 1, timeout_ms) <=
        0)
        return ARRIVAL_PENDING;
    g_byte_array_remove_range(self->buffer, 0, (guint)self->start);
    self->start = 0;

    /* Reading little past the frame's known size leaves little to move down afterwards. */
    size_t held = self->buffer->len;
    size_t wanted = READ_BYTES + (self->scan.size > held ? self->scan.size - held : 0);

    g_byte_array_set_size(self->buffer, (guint)(held + wanted));

    ssize_t size = read(self->inlet.descriptor, self->buffer->data + held, wanted);
    int cause = errno;

    g_byte_array_set_size(self->buffer, (guint)(held + (size_t)MAX(size, 0)));
    if (size > 0)
        return ARRIVED;
    if (size == 0 && held == 0)
        return ARRIVAL_CLOSED;
    if (size < 0 && (cause == EINTR || cause == EAGAIN))
        return ARRIVAL_PENDING;
    if (size < 0)
        fail(error, "cannot read the input: %s", g_strerror(cause));
    else
        fail(error, "the input is cut short in the middle of a frame; the stage before this one "
                    "was killed, or the file is truncated");
    return ARRIVAL_FAILED;
}

static enum arrival refuse(const struct pipe_inlet *self, const GError *fault, GError **error)
{
    if (self->delivered)
        fail(error, "the input holds a corrupt frame: %s", fault->message);
    else
        fail(error, "the input is not an ethoduct stream; start the pipeline with a source such "
                    "as acc-src or csv-src");
    return ARRIVAL_FAILED;
}

static enum arrival receive(struct inlet *inlet, int timeout_ms, struct bytes *frame,
                            GError **error)
{
    struct pipe_inlet *self = (struct pipe_inlet *)inlet;
    enum arrival arrival = ARRIVED;

    while (arrival == ARRIVED) {
        g_autoptr(GError) fault = NULL;
        struct bytes held = { self->buffer->data + self->start, self->buffer->len - self->start };
        enum packed_extent extent = packed_scan(&self->scan, held, FRAME_MAX_BYTES, &fault);

        if (extent == PACKED_REFUSED)
            return refuse(self, fault, error);
        if (extent == PACKED_WHOLE) {
            *frame = (struct bytes){ held.data, self->scan.size };
            self->start += self->scan.size;
            self->scan = (struct packed_scan){ 0 };
            self->delivered = true;
            break;
        }
        arrival = read_more(self, timeout_ms, error);
    }
    return arrival;
}

static void close_inlet(struct inlet *inlet)
{
    g_byte_array_unref(((struct pipe_inlet *)inlet)->buffer);
    g_free(inlet);
}

struct inlet *pipe_inlet_open(int descriptor)
{
    struct pipe_inlet *self = g_new0(struct pipe_inlet, 1);

    self->inlet =
        (struct inlet){ .receive = receive, .close = close_inlet, .descriptor = descriptor };
    self->buffer = g_byte_array_sized_new(READ_BYTES);
    return &self->inlet;
}

static bool send_frame(struct outlet *outlet, struct bytes frame, GError **error)
{
    int cause = write_fully(((struct pipe_outlet *)outlet)->descriptor, frame);

    return !cause || fail_to_write(error, "the stream", cause);
}

/* The number stays in use, so that nothing opened later can pass for standard output. */
static void shut(struct outlet *outlet)
{
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);

    dup2(nowhere, ((struct pipe_outlet *)outlet)->descriptor);
    close(nowhere);
}

static void close_outlet(struct outlet *outlet)
{
    g_free(outlet);
}

struct outlet *pipe_outlet_open(int descriptor)
{
    struct pipe_outlet *self = g_new0(struct pipe_outlet, 1);

    fcntl(descriptor, F_SETPIPE_SZ, PIPE_BYTES); /* only speed depends on it */
    self->outlet = (struct outlet){ .send = send_frame, .shut = shut, .close = close_outlet };
    self->descriptor = descriptor;
    return &self->outlet;
}
