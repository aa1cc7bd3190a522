#include "stream/reader.h"

#include <inttypes.h>
#include <math.h>

#include "text/duration.h"

enum place { BEFORE_HEADER, BEFORE_SEGMENT, IN_SEGMENT, AFTER_END };

struct stream_reader {
    struct inlet *inlet;
    struct frame_decoder decoder;
    struct header *header; /* the first one */
    struct segment *unnamed;
    enum place place;
    int64_t frames;
    struct end part, total; /* counts of the current stream, and of all so far */
    struct frame held;      /* rows that came without a segment, while one is made up for them */
    bool holding;
};

struct stream_reader *stream_reader_new(struct inlet *inlet)
{
    struct stream_reader *reader = g_new0(struct stream_reader, 1);

    reader->inlet = inlet;
    reader->unnamed = segment_copy(&(struct segment){ 0 });
    return reader;
}

void stream_reader_free(struct stream_reader *reader)
{
    if (!reader)
        return;
    reader->inlet->close(reader->inlet);
    frame_decoder_clear(&reader->decoder);
    header_free(reader->header);
    segment_free(reader->unnamed);
    g_free(reader);
}

static bool accept_header(struct stream_reader *reader, struct frame *frame, GError **error)
{
    g_autoptr(GError) difference = NULL;

    if (reader->place != BEFORE_HEADER && reader->place != AFTER_END)
        return fail(error, "a new stream starts before the last one ended; a stage before this "
                           "one was killed");
    if (!reader->header)
        reader->header = header_copy(frame->header);
    else if (!header_match(reader->header, frame->header, &difference))
        return fail(error, "cannot join two streams: %s", difference->message);
    frame->header = reader->header;
    reader->place = BEFORE_SEGMENT;
    reader->part = (struct end){ 0 };
    return true;
}

static bool accept_block(struct stream_reader *reader, const struct frame *frame, GError **error)
{
    if (frame->sequence != reader->part.blocks)
        return fail(error, "the input has block %" PRId64 " where block %" PRId64 " should be",
                    frame->sequence, reader->part.blocks);
    reader->part.blocks++;
    reader->part.rows += (int64_t)frame->block->rows;
    return true;
}

static bool accept_end(struct stream_reader *reader, const struct end *end, GError **error)
{
    if (end->rows != reader->part.rows || (end->blocks >= 0 && end->blocks != reader->part.blocks))
        return fail(error, "the input should have %" PRId64 " rows, but %" PRId64 " arrived",
                    end->rows, reader->part.rows);
    reader->total.rows += reader->part.rows;
    reader->total.blocks += reader->part.blocks;
    reader->place = AFTER_END;
    return true;
}

static void add_seconds(GTree *attributes, const char *name, int64_t more)
{
    double before = attributes_get_real(attributes, name);

    attributes_set_real(attributes, name, (isnan(before) ? 0 : before) + seconds_of(more));
}

/* Only live stamps come from the writer's clock. On one machine the offset is always within its
 * error, so the segment stays as a pipe would leave it. */
static void record_clock_offset(struct inlet *inlet, struct segment *segment)
{
    if (!segment->live || segment->clock == CLOCK_KIND_RELATIVE || !inlet->measure_offset)
        return;

    struct clock_offset measured = inlet->measure_offset(inlet);

    if (ABS(measured.offset) <= measured.error)
        return;
    add_seconds(segment->attributes, SEGMENT_CLOCK_OFFSET, measured.offset);
    add_seconds(segment->attributes, SEGMENT_CLOCK_OFFSET_ERROR, measured.error);
}

static bool accept_frame(struct stream_reader *reader, struct frame *frame, GError **error)
{
    if (frame->kind == FRAME_HEADER)
        return accept_header(reader, frame, error);
    if (frame->kind == FRAME_END && frame->end.error)
        return true;
    if (reader->place == BEFORE_HEADER || reader->place == AFTER_END)
        return fail(error, "the input has a %s frame where a header should be",
                    frame_kind_names[frame->kind]);
    if (frame->kind == FRAME_END)
        return accept_end(reader, &frame->end, error);
    if (frame->kind == FRAME_BLOCK && !accept_block(reader, frame, error))
        return false;
    if (frame->kind == FRAME_SEGMENT)
        record_clock_offset(reader->inlet, reader->decoder.segment);
    if (frame->kind != FRAME_SEGMENT && reader->place == BEFORE_SEGMENT) {
        reader->held = *frame;
        reader->holding = true;
        *frame = (struct frame){ .kind = FRAME_SEGMENT, .segment = reader->unnamed };
    }
    reader->place = IN_SEGMENT;
    return true;
}

static enum arrival finish(const struct stream_reader *reader, struct frame *frame, GError **error)
{
    if (reader->place == AFTER_END) {
        *frame = (struct frame){ .kind = FRAME_END, .end = reader->total };
        return ARRIVED;
    }
    if (reader->place == BEFORE_HEADER)
        fail(error, "the input is empty; the stage before this one did not start, or was killed");
    else
        fail(error, "the input is cut short: it has no end frame; the stage before this one was "
                    "killed, or the file is truncated");
    return ARRIVAL_FAILED;
}

enum arrival stream_reader_next(struct stream_reader *reader, int timeout_ms, struct frame *frame,
                                GError **error)
{
    if (reader->holding) {
        reader->holding = false;
        *frame = reader->held;
        return ARRIVED;
    }
    for (;;) {
        struct bytes bytes;
        bool first = !reader->header;
        enum arrival arrival = reader->inlet->receive(reader->inlet, timeout_ms, &bytes, error);

        if (arrival != ARRIVED)
            return arrival == ARRIVAL_CLOSED ? finish(reader, frame, error) : arrival;
        reader->frames++;
        if (!frame_decode(&reader->decoder, bytes, frame, error)) {
            g_prefix_error(error, "frame %" PRId64 " of the input is corrupt: ", reader->frames);
            return ARRIVAL_FAILED;
        }
        if (!accept_frame(reader, frame, error))
            return ARRIVAL_FAILED;

        bool is_seam =
            frame->kind == FRAME_HEADER ? !first : frame->kind == FRAME_END && !frame->end.error;

        if (!is_seam)
            return ARRIVED;
    }
}
