#include "record/batcher.h"

#include "text/duration.h"

enum { BATCH_BYTES = 32 << 10, BATCHES_A_PART = 8, BATCH_US = 250000 };

struct batcher {
    struct recorder *recorder;
    struct block *rows;
    size_t batch_rows;
    int64_t waiting_since;

    int64_t period;
    size_t time_column;
    int64_t current;            /* the number of the present period, or MISSING_INTEGER */
    int64_t second, wall_shift; /* the zone is looked up once a second */
};

struct batcher *batcher_new(struct recorder *recorder, const struct header *in, int64_t part_bytes,
                            int64_t period, GError **error)
{
    struct batcher made = { .recorder = recorder,
                            .period = period,
                            .current = MISSING_INTEGER,
                            .second = MISSING_INTEGER };

    if (period && !header_require(in, "t", COLUMN_TIME, &made.time_column, error))
        return NULL;
    made.rows = block_new(in);
    made.batch_rows =
        1 + (size_t)MIN(BATCH_BYTES, part_bytes / BATCHES_A_PART) / header_row_bytes(in);
    return g_memdup2(&made, sizeof made);
}

void batcher_free(struct batcher *self)
{
    if (self)
        block_free(self->rows);
    g_free(self);
}

static bool flush(struct batcher *self, GError **error)
{
    struct frame frame = { .kind = FRAME_BLOCK, .block = self->rows };
    bool written = self->rows->rows == 0 || recorder_put(self->recorder, frame, error);

    block_clear(self->rows);
    return written;
}

bool batcher_put(struct batcher *self, struct frame frame, GError **error)
{
    self->second = MISSING_INTEGER;
    return flush(self, error) && recorder_put(self->recorder, frame, error);
}

bool batcher_flush_if_due(struct batcher *self, GError **error)
{
    return (g_get_monotonic_time() - self->waiting_since < BATCH_US || flush(self, error)) &&
           recorder_sync_if_due(self->recorder, error);
}

/* Stamps that stray back over the boundary stay in the new part. */
static bool starts_period(struct batcher *self, const struct segment *segment, int64_t time)
{
    if (time < INT64_MIN / 2 || time > INT64_MAX / 2)
        return false;
    if (time / SECOND != self->second) {
        self->second = time / SECOND;
        self->wall_shift = segment_wall_time(segment, time) - time;
    }

    int64_t number = (time + self->wall_shift) / self->period;

    if (number == self->current || number + 1 == self->current)
        return false;

    bool is_first = self->current == MISSING_INTEGER;

    self->current = number;
    return !is_first;
}

bool batcher_add(struct batcher *self, const struct segment *segment, const struct block *in,
                 GError **error)
{
    for (size_t first = 0, end; first < in->rows; first = end) {
        size_t limit = MIN(in->rows, first + self->batch_rows - self->rows->rows);

        for (end = self->period ? first : limit; end < limit; end++)
            if (starts_period(self, segment, *block_i64(in, self->time_column, end)))
                break;
        if (self->rows->rows == 0)
            self->waiting_since = g_get_monotonic_time();
        block_carry(self->rows, block_add_rows(self->rows, end - first), in, first, end - first);

        bool is_full = self->rows->rows == self->batch_rows || self->rows->text_bytes > BATCH_BYTES;

        if ((is_full || end < limit) && !flush(self, error))
            return false;
        if (end < limit)
            recorder_rotate(self->recorder);
    }
    return batcher_flush_if_due(self, error);
}
