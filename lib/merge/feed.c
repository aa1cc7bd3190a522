#include "merge/feed.h"

#include "text/duration.h"

enum {
    AHEAD_BYTES = 256 << 10,
    /* When one source feeds two inputs, a sparse one may only speak once the other is read on. */
    STUCK_AHEAD_BYTES = 32 << 20,
    STUCK_US = 200000,
    FRAME_BYTES = 256, /* about what a frame, and each column of a block, costs beside its rows */
    PACE_US = 1000000,
    WAIT_MS = 50,
};

struct feed {
    const struct header *header;
    GQueue frames;
    size_t bytes;
    struct frame *taken;
    bool over;
    GError *failure; /* comes after the frames */
    int64_t heard;   /* monotonic microseconds, like `paced` */
    bool says_live, keeps_pace;
    int64_t paced, paced_time;
};

struct feeds {
    struct stage *stage;
    int64_t patience;
    size_t count;
    bool *wanted;
    struct feed feeds[];
};

static size_t weight_of(const struct frame *frame)
{
    const struct block *block = frame->block;

    return FRAME_BYTES + (block ? block->rows * header_row_bytes(block->header) +
                                      block->header->count * FRAME_BYTES + block->text_bytes
                                : 0);
}

static struct frame *copy_frame(const struct frame *frame, const struct header *header)
{
    struct frame *copy = g_memdup2(frame, sizeof *frame);

    copy->segment = frame->segment ? segment_copy(frame->segment) : NULL;
    copy->gap.reason = g_intern_string(frame->gap.reason);
    if (frame->block) {
        struct block *block = block_new(header);

        block_refill(block, frame->block->rows);
        block_carry(block, 0, frame->block, 0, block->rows);
        copy->block = block;
    }
    return copy;
}

static void free_frame(void *item)
{
    struct frame *frame = item;

    if (!frame)
        return;
    segment_free((struct segment *)frame->segment);
    block_free((struct block *)frame->block);
    g_free(frame);
}

struct feeds *feeds_new(struct stage *stage, int64_t patience)
{
    size_t count = stage_input_count(stage);
    struct feeds *self = g_malloc0(sizeof *self + count * sizeof *self->feeds);

    self->stage = stage;
    self->patience = patience;
    self->count = count;
    self->wanted = g_new0(bool, count);
    for (size_t i = 0; i < count; i++)
        self->feeds[i].heard = g_get_monotonic_time();
    return self;
}

void feeds_free(struct feeds *self)
{
    for (struct feed *feed = self->feeds; feed < self->feeds + self->count; feed++) {
        g_queue_clear_full(&feed->frames, free_frame);
        free_frame(feed->taken);
        g_clear_error(&feed->failure);
    }
    g_free(self->wanted);
    g_free(self);
}

/* A source that does not say that it is live shows it: its stamps advance as the clock does. */
static void watch_pace(struct feed *feed, const struct frame *frame)
{
    int64_t first, time = frame->tick;

    if (feed->heard - feed->paced < PACE_US ||
        (frame->kind != FRAME_TICK && !(frame->block && block_span(frame->block, &first, &time))))
        return;

    double speed =
        ((double)time - (double)feed->paced_time) / 1e3 / (double)(feed->heard - feed->paced);

    feed->keeps_pace = feed->paced && speed > 0.5 && speed < 2;
    feed->paced = feed->heard;
    feed->paced_time = time;
}

static void read_ahead(struct feeds *self, size_t input, size_t limit)
{
    struct feed *feed = &self->feeds[input];
    struct frame frame;

    while ((self->wanted[input] = !feed->over && feed->bytes < limit)) {
        enum arrival arrival = stage_receive(self->stage, input, &frame, &feed->failure);

        if (arrival == ARRIVAL_PENDING)
            return;
        feed->over = arrival == ARRIVAL_FAILED || frame.kind == FRAME_END;
        if (arrival == ARRIVAL_FAILED)
            continue;
        feed->heard = g_get_monotonic_time();
        feed->header = frame.header ? frame.header : feed->header;
        feed->says_live = frame.segment ? frame.segment->live : feed->says_live;
        watch_pace(feed, &frame);
        g_queue_push_tail(&feed->frames, copy_frame(&frame, feed->header));
        feed->bytes += weight_of(feed->frames.tail->data);
    }
}

static bool is_live(const struct feed *feed)
{
    return feed->says_live || feed->keeps_pace;
}

static bool is_left_behind(const struct feeds *self, const struct feed *quiet, int64_t period)
{
    for (const struct feed *other = self->feeds; other < self->feeds + self->count; other++)
        if (is_live(other) && (other->heard - quiet->heard > (self->patience + period) / 1000 ||
                               other->bytes >= STUCK_AHEAD_BYTES))
            return true;
    return false;
}

enum feed_state feeds_await(struct feeds *self, size_t input, int64_t period, GError **error)
{
    const struct feed *feed = &self->feeds[input];
    bool stuck = g_get_monotonic_time() - feed->heard > STUCK_US;

    read_ahead(self, input, 1);
    for (size_t i = 0; i < self->count && !feeds_has(self, input); i++)
        read_ahead(self, i, stuck || is_live(&self->feeds[i]) ? STUCK_AHEAD_BYTES : AHEAD_BYTES);
    if (feed->frames.length > 0)
        return FEED_READY;
    if (feed->failure) {
        error_set(error, feed->failure->code, "%s", feed->failure->message);
        return FEED_FAILED;
    }
    if (period != FEED_NEVER_SILENT && is_left_behind(self, feed, period))
        return FEED_SILENT;
    stage_await(self->stage, self->wanted, WAIT_MS);
    return FEED_QUIET;
}

bool feeds_has(const struct feeds *self, size_t input)
{
    return self->feeds[input].frames.length > 0 || self->feeds[input].failure;
}

struct frame *feeds_take(struct feeds *self, size_t input)
{
    struct feed *feed = &self->feeds[input];

    free_frame(feed->taken);
    feed->taken = g_queue_pop_head(&feed->frames);
    feed->bytes -= weight_of(feed->taken);
    return feed->taken;
}

const struct header *feeds_live_header(const struct feeds *self)
{
    for (size_t i = 0; i < self->count; i++)
        if (is_live(&self->feeds[i]))
            return self->feeds[i].header;
    return NULL;
}
