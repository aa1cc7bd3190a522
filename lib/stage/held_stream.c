#include "stage/held_stream.h"

/* A frame between rows, which owns its segment or its gap's reason. */
struct mark {
    size_t row;
    struct frame frame;
};

struct held_stream {
    struct header *header;
    struct block *rows;
    GArray *marks;
};

static void clear_mark(struct mark *mark)
{
    segment_free((struct segment *)mark->frame.segment);
    g_free((char *)mark->frame.gap.reason);
}

struct held_stream *held_stream_new(const struct header *kept)
{
    struct held_stream *held = g_new(struct held_stream, 1);

    held->header = header_copy(kept);
    for (size_t i = 0; i < kept->count; i++)
        held->header->columns[i].source = kept->columns[i].source;
    held->rows = block_new(held->header);
    held->marks = g_array_new(FALSE, FALSE, sizeof(struct mark));
    g_array_set_clear_func(held->marks, (GDestroyNotify)clear_mark);
    return held;
}

void held_stream_free(struct held_stream *held)
{
    if (!held)
        return;
    g_array_unref(held->marks);
    block_free(held->rows);
    header_free(held->header);
    g_free(held);
}

const struct header *held_stream_header(const struct held_stream *held)
{
    return held->header;
}

void held_stream_add(struct held_stream *held, struct frame frame)
{
    struct mark mark = { held->rows->rows, frame };

    if (frame.kind == FRAME_BLOCK) {
        block_add_rows(held->rows, frame.block->rows);
        block_carry(held->rows, mark.row, frame.block, 0, frame.block->rows);
        return;
    }
    mark.frame.segment = frame.segment ? segment_copy(frame.segment) : NULL;
    mark.frame.gap.reason = g_strdup(frame.gap.reason);
    g_array_append_val(held->marks, mark);
}

static void send_mark(struct stage *stage, const struct frame *frame)
{
    if (frame->kind == FRAME_SEGMENT)
        stage_emit_segment(stage, frame->segment);
    else if (frame->kind == FRAME_GAP)
        stage_emit_gap(stage, frame->gap);
    else
        stage_emit_tick(stage, frame->tick);
}

void held_stream_send(const struct held_stream *held, struct stage *stage, held_stream_filler *fill,
                      void *context)
{
    const GArray *marks = held->marks;

    for (size_t row = 0, next = 0; row <= held->rows->rows && stage_running(stage); row++) {
        while (next < marks->len && g_array_index(marks, struct mark, next).row == row)
            send_mark(stage, &g_array_index(marks, struct mark, next++).frame);
        if (row < held->rows->rows) {
            size_t out_row = stage_add_rows(stage, 1);

            block_carry(stage_output(stage), out_row, held->rows, row, 1);
            fill(context, row, stage_output(stage), out_row);
        }
    }
}
