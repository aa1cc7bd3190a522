#include "text/input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "text/decode.h"

enum { CHUNK_BYTES = 1 << 16, WAIT_MS = 100, MARK_BYTES = 3 };
enum { FIRST_BYTES = 1024 }; /* a sensor may have sent these before we started */
enum { TRICKLE_BYTES = 1 << 15, TRICKLE_LOOKS = 50, TRICKLE_LOOK_MS = 5 };

struct descriptor_source {
    struct byte_source source;
    int descriptor;
    struct input_watch watch;
    double done, total; /* total is 0 unless it is a file on disk */
    int64_t waited_us;
    bool stopped;
};

struct text_input {
    char *name;
    struct byte_source *source;
    struct descriptor_source *origin; /* or NULL */
    GByteArray *buffer;
    size_t skipped;
    bool begun, ended;
    GError *failure; /* kept, so that looking ahead does not lose it */
};

static bool is_readable(const struct descriptor_source *self, int timeout_ms)
{
    struct pollfd item = { .fd = self->descriptor, .events = POLLIN };

    return self->total > 0 || poll(&item, 1, timeout_ms) > 0;
}

static ssize_t read_descriptor(struct byte_source *source, uint8_t *buffer, size_t size,
                               GError **error)
{
    struct descriptor_source *self = (struct descriptor_source *)source;
    ssize_t got;

    do {
        for (bool ready = is_readable(self, 0); !ready;) {
            if (self->watch.waiting && !self->watch.waiting(self->watch.context)) {
                self->stopped = true;
                return 0;
            }
            self->waited_us -= g_get_monotonic_time();
            ready = is_readable(self, WAIT_MS);
            self->waited_us += g_get_monotonic_time();
        }
        got = read(self->descriptor, buffer, size);
    } while (got < 0 && (errno == EINTR || errno == EAGAIN));
    if (got < 0)
        fail(error, "%s", g_strerror(errno));
    self->done += (double)got;
    if (self->total > 0 && self->watch.progress)
        self->watch.progress(self->watch.context, self->done, self->total);
    return got;
}

static void close_descriptor(struct byte_source *source)
{
    close(((struct descriptor_source *)source)->descriptor);
    g_free(source);
}

struct text_input *text_input_from_source(struct byte_source *source, const char *name)
{
    struct text_input *input = g_new0(struct text_input, 1);

    input->name = g_strdup(name);
    input->source = source;
    input->buffer = g_byte_array_sized_new(CHUNK_BYTES);
    return input;
}

struct text_input *text_input_from_descriptor(int descriptor, const char *name,
                                              struct input_watch watch)
{
    struct descriptor_source *origin = g_new0(struct descriptor_source, 1);
    struct text_input *input = text_input_from_source(&origin->source, name);
    struct stat status;

    origin->source = (struct byte_source){ read_descriptor, close_descriptor };
    origin->descriptor = descriptor;
    origin->watch = watch;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
        origin->total = (double)status.st_size;
    input->origin = origin;
    return input;
}

struct text_input *text_input_open(const char *path, struct input_watch watch, GError **error)
{
    bool is_stdin = !path || strcmp(path, "-") == 0;
    const char *name = is_stdin ? "standard input" : path;
    int descriptor =
        is_stdin ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);

    if (descriptor < 0) {
        fail(error, "cannot open %s: %s", name, g_strerror(errno));
        return NULL;
    }
    return text_input_from_descriptor(descriptor, name, watch);
}

void text_input_close(struct text_input *input)
{
    if (!input)
        return;
    input->source->close(input->source);
    g_byte_array_unref(input->buffer);
    g_clear_error(&input->failure);
    g_free(input->name);
    g_free(input);
}

const char *text_input_name(const struct text_input *input)
{
    return input->name;
}

bool text_input_is_idle(const struct text_input *input)
{
    return input->origin && !input->ended && !is_readable(input->origin, 0);
}

bool text_input_is_live(const struct text_input *input)
{
    const struct descriptor_source *origin = input->origin;

    /* Under a byte for each microsecond of waiting, since a replay may be read slowly too. */
    return origin && origin->total == 0 && origin->done - FIRST_BYTES < (double)origin->waited_us;
}

bool text_input_trickles(const struct text_input *input)
{
    const struct descriptor_source *origin = input->origin;

    if (!origin || origin->total > 0 || input->ended)
        return false;
    for (int looks = 0, unread = 0; looks < TRICKLE_LOOKS; looks++) {
        struct pollfd hang_up = { .fd = origin->descriptor, .events = POLLRDHUP };

        if (ioctl(origin->descriptor, FIONREAD, &unread) != 0 ||
            origin->done + unread >= TRICKLE_BYTES || poll(&hang_up, 1, TRICKLE_LOOK_MS) > 0)
            return false;
    }
    return true;
}

bool text_input_was_stopped(const struct text_input *input)
{
    return input->origin && input->origin->stopped;
}

struct bytes text_input_held(const struct text_input *input)
{
    return (struct bytes){ input->buffer->data + input->skipped,
                           input->buffer->len - input->skipped };
}

void text_input_skip(struct text_input *input, size_t size)
{
    input->skipped += size;
}

void text_input_prepend(struct text_input *input, const char *text)
{
    g_byte_array_remove_range(input->buffer, 0, (guint)input->skipped);
    g_byte_array_prepend(input->buffer, (const uint8_t *)text, (guint)strlen(text));
    input->skipped = 0;
}

static bool read_more(struct text_input *input)
{
    if (input->ended)
        return false;

    size_t held = g_byte_array_remove_range(input->buffer, 0, (guint)input->skipped)->len;

    input->skipped = 0;
    g_byte_array_set_size(input->buffer, (guint)(held + CHUNK_BYTES));

    ssize_t got = input->source->read(input->source, input->buffer->data + held, CHUNK_BYTES,
                                      &input->failure);

    g_byte_array_set_size(input->buffer, (guint)(held + (size_t)MAX(got, 0)));
    input->ended = got <= 0;
    return got > 0;
}

static bool has_mark(struct text_input *input, const char *mark)
{
    while (input->buffer->len < MARK_BYTES && read_more(input))
        continue;
    return input->buffer->len >= strlen(mark) &&
           memcmp(input->buffer->data, mark, strlen(mark)) == 0;
}

static void decode_with(struct text_input *input,
                        struct byte_source *(*decoder)(struct byte_source *, struct bytes))
{
    input->source = decoder(input->source, text_input_held(input));
    input->ended = input->failure != NULL;
    g_byte_array_set_size(input->buffer, 0);
}

/* A file's first bytes declare gzip and the byte order. */
static bool begin(struct text_input *input)
{
    input->begun = true;
    if (has_mark(input, "\x1f\x8b"))
        decode_with(input, gzip_source);
    if (has_mark(input, "\xff\xfe") || has_mark(input, "\xfe\xff"))
        decode_with(input, utf16_source);
    if (has_mark(input, "\xef\xbb\xbf"))
        text_input_skip(input, MARK_BYTES);
    return input->buffer->len > 0;
}

bool text_input_fill(struct text_input *input, GError **error)
{
    if (input->begun ? read_more(input) : begin(input))
        return true;
    return input->failure && fail(error, "%s: %s", input->name, input->failure->message);
}

bool text_input_hold(struct text_input *input, size_t size, GError **error)
{
    while (text_input_held(input).size < size)
        if (!text_input_fill(input, error))
            return !input->failure;
    return true;
}

bool text_input_starts_with(struct text_input *input, char letter)
{
    for (size_t at = 0; at < CHUNK_BYTES && text_input_hold(input, at + 1, NULL); at++) {
        struct bytes held = text_input_held(input);

        if (at >= held.size || !g_ascii_isspace(held.data[at]))
            return at < held.size && held.data[at] == (uint8_t)letter;
    }
    return false;
}
