/* Hands the input's frames to a stage's callbacks. */
#include <poll.h>
#include <unistd.h>

#include "stage/inputs.h"
#include "stage/runtime.h"
#include "stream/schema.h"

/* A signal that comes just before a wait is noticed within this time. */
enum { WAIT_MS = 250 };

static bool take_header(struct stage *stage, const struct header *in, GError **error)
{
    const struct stage_spec *spec = stage->spec;
    OWNED(header) out = header_derive(in, spec->produces ? spec->produces : in->schema);

    if (spec->on_header && !spec->on_header(stage, in, out, error))
        return false;
    stage->header_taken = spec->kind == STAGE_SINK || spec->begins_late ||
                          stage_begin(stage, g_steal_pointer(&out), error);
    return stage->header_taken;
}

/* With segment columns, the header is complete only once the first segment has come. */
static bool take_delayed_header(struct stage *stage, const struct segment *first, GError **error)
{
    if (!stage->in || !stage->spec->sees_segment_columns || stage->segment_columns)
        return true;
    stage->segment_columns = segment_columns_new(stage->in, first);
    return take_header(stage, segment_columns_header(stage->segment_columns), error);
}

static bool take_break(struct stage *stage, GError **error)
{
    return !stage->in_segment || !stage->spec->on_break || stage->spec->on_break(stage, error);
}

static bool take_segment(struct stage *stage, const struct segment *segment, GError **error)
{
    if (!take_break(stage, error))
        return false;
    segment_free(stage->segment);
    stage->segment = segment_copy(segment);
    if (!take_delayed_header(stage, segment, error) ||
        (stage->segment_columns && !segment_columns_check(stage->segment_columns, segment, error)))
        return false;
    stage->in_segment = true;
    if (stage->spec->on_segment)
        return stage->spec->on_segment(stage, stage->segment, error);
    stage_emit_segment(stage, segment);
    return true;
}

static bool take_block(struct stage *stage, const struct block *block, GError **error)
{
    if (block->rows == 0 || !stage->spec->on_block)
        return true;
    if (stage->segment_columns)
        block = segment_columns_extend(stage->segment_columns, stage->segment, block);
    return stage->spec->on_block(stage, block, error);
}

static bool take_frame(struct stage *stage, const struct frame *frame, GError **error)
{
    const struct stage_spec *spec = stage->spec;

    switch (frame->kind) {
    case FRAME_HEADER:
        stage->in = header_copy(frame->header);
        return schema_accept(stage->in->schema, spec->accepts, error) &&
               (spec->sees_segment_columns || take_header(stage, stage->in, error));
    case FRAME_SEGMENT:
        return take_segment(stage, frame->segment, error);
    case FRAME_BLOCK:
        return take_block(stage, frame->block, error);
    case FRAME_GAP:
        if (!take_break(stage, error))
            return false;
        if (spec->on_gap)
            return spec->on_gap(stage, &frame->gap, error);
        stage_emit_gap(stage, frame->gap);
        return true;
    case FRAME_TICK:
        if (spec->on_tick)
            return spec->on_tick(stage, frame->tick, error);
        stage_emit_tick(stage, frame->tick);
        return true;
    default:
        return true;
    }
}

size_t stage_input_count(const struct stage *stage)
{
    return stage->links.input_count;
}

const char *stage_input_name(const struct stage *stage, size_t input)
{
    return stage->links.inputs[input].name;
}

enum arrival stage_receive(struct stage *stage, size_t input, struct frame *frame, GError **error)
{
    const struct input_link *link = &stage->links.inputs[input];

    if (!runtime_check_running(stage, error))
        return ARRIVAL_FAILED;

    enum arrival arrival = stream_reader_next(link->reader, 0, frame, error);

    if (arrival == ARRIVED && stage->slot && input < BOARD_MAX_INPUTS)
        supervised_count(&stage->slot->in[input], frame);
    stage->input_failed |= arrival == ARRIVAL_FAILED ||
                           (arrival == ARRIVED && frame->kind == FRAME_END && frame->end.error);
    if (arrival == ARRIVAL_FAILED && link->name)
        g_prefix_error(error, "%s: ", link->name);
    if (arrival != ARRIVED || frame->kind != FRAME_END || !frame->end.error)
        return arrival;
    stage->failed_stage = g_strdup(frame->end.stage);
    fail(error, "%s", frame->end.error);
    return ARRIVAL_FAILED;
}

/* Output is sent whenever the input would block, so that a live stream has no buffering delay. */
void stage_await(struct stage *stage, const bool *wanted, int timeout_ms)
{
    struct pollfd waits[LINKS_MAX_INPUTS];

    for (size_t i = 0; i < stage->links.input_count; i++)
        waits[i] = (struct pollfd){ .fd = wanted[i] ? stage->links.inputs[i].descriptor : -1,
                                    .events = POLLIN };
    stage_flush(stage);
    if (stage_running(stage))
        poll(waits, stage->links.input_count, MIN(timeout_ms, WAIT_MS));
}

static bool next_frame(struct stage *stage, struct frame *frame, GError **error)
{
    static const bool only_input[LINKS_MAX_INPUTS] = { true };
    enum arrival arrival;

    while ((arrival = stage_receive(stage, 0, frame, error)) == ARRIVAL_PENDING) {
        if (stage->spec->on_idle && !stage->spec->on_idle(stage, error))
            return false;
        stage_await(stage, only_input, WAIT_MS);
    }
    return arrival == ARRIVED;
}

static bool take_frames(struct stage *stage, GError **error)
{
    struct frame frame;

    while (next_frame(stage, &frame, error)) {
        if (frame.kind == FRAME_END)
            return take_delayed_header(stage, NULL, error) && take_break(stage, error);
        if (!take_frame(stage, &frame, error))
            return false;
    }
    take_break(stage, NULL); /* the results so far are kept */
    return false;
}

bool runtime_consume(struct stage *stage, GError **error)
{
    if (isatty(stage->links.inputs[0].descriptor))
        return fail_usage(error, "reads a stream on standard input; pipe a source such as "
                                 "acc-src into it");

    bool whole = take_frames(stage, error);

    if (!stage->header_taken || !stage->spec->on_end)
        return whole;
    if (whole)
        return stage->spec->on_end(stage, NULL, error) && runtime_check_running(stage, error);

    g_autofree char *failure = g_strdup_printf(
        "%s: %s", stage->failed_stage ? stage->failed_stage : stage->spec->name, (*error)->message);
    g_autoptr(GError) later = NULL;

    stage->spec->on_end(stage, failure, &later);
    return false;
}
