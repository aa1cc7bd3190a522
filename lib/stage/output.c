/* Everything that leaves a stage: frames, the terminal's table and files. */
#include <unistd.h>

#include "base/output_file.h"
#include "stage/runtime.h"

/* A block of this size stays in the processor's cache from one copy to the next. */
enum { BLOCK_BYTES = 256 << 10, TERMINAL_BLOCK_ROWS = 256 };

void runtime_open_output(struct stage *stage, GError **error)
{
    bool shows_table = false;
    struct outlet *outlet = links_open_outputs(&stage->links, &shows_table, error);
    if (outlet)
        stage->writer = stream_writer_new(outlet);
    if (shows_table)
        stage->table = table_view_new(stdout, true);
}

static void put(struct stage *stage, struct frame frame)
{
    if (stage->output_error && frame.kind != FRAME_END)
        return;
    if (stage->slot)
        supervised_count(&stage->slot->out, &frame);
    if (stage->table)
        table_view_show(stage->table, &frame);
    if (stage->writer)
        stream_writer_put(stage->writer, frame, &stage->output_error);
    for (guint i = 0; i < stage->links.taps->len; i++)
        tap_put(stage->links.taps->pdata[i], &frame);
}

bool stage_begin(struct stage *stage, struct header *header, GError **error)
{
    stage->out = header;
    if (g_tree_nnodes(stage->provenance) > 0)
        g_ptr_array_add(header->provenance, g_tree_ref(stage->provenance));
    if (!header_check(header, error))
        return false;
    stage->pending = block_new(header);
    stage->block_rows = stage->table ? TERMINAL_BLOCK_ROWS : BLOCK_BYTES / header_row_bytes(header);
    put(stage, (struct frame){ .kind = FRAME_HEADER, .header = header });
    return true;
}

struct block *stage_output(struct stage *stage)
{
    return stage->pending;
}

static void send_pending(struct stage *stage)
{
    if (!stage->pending || stage->pending->rows == 0)
        return;
    put(stage, (struct frame){ .kind = FRAME_BLOCK, .block = stage->pending });
    block_clear(stage->pending);
}

size_t stage_add_rows(struct stage *stage, size_t count)
{
    if (stage->pending->rows + count > stage->block_rows ||
        stage->pending->text_bytes > BLOCK_BYTES)
        send_pending(stage);
    return block_add_rows(stage->pending, count);
}

void stage_flush(struct stage *stage)
{
    send_pending(stage);
    for (guint i = 0; i < stage->files->len; i++)
        fflush(output_file_stream(stage->files->pdata[i]));
}

static void put_after_rows(struct stage *stage, struct frame frame)
{
    send_pending(stage);
    put(stage, frame);
}

void stage_emit_segment(struct stage *stage, const struct segment *segment)
{
    struct segment marked = *segment;

    marked.live |= stage->live;
    put_after_rows(stage, (struct frame){ .kind = FRAME_SEGMENT, .segment = &marked });
}

void stage_emit_gap(struct stage *stage, struct gap gap)
{
    put_after_rows(stage, (struct frame){ .kind = FRAME_GAP, .gap = gap });
}

void stage_emit_tick(struct stage *stage, int64_t time)
{
    put_after_rows(stage, (struct frame){ .kind = FRAME_TICK, .tick = time });
}

void stage_emit_block(struct stage *stage, const struct block *block)
{
    put_after_rows(stage, (struct frame){ .kind = FRAME_BLOCK, .block = block });
}

FILE *stage_open_file(struct stage *stage, const char *path, GError **error)
{
    struct output_file *file = output_file_open(path, error);

    if (!file)
        return NULL;
    g_ptr_array_add(stage->files, file);
    return output_file_stream(file);
}

static void adopt_output_error(const struct stage *stage, GError **error)
{
    if (!*error && stage->output_error)
        *error = g_error_copy(stage->output_error);
}

void runtime_close_output(struct stage *stage, GError **error)
{
    struct end end = { .stage = stage->failed_stage ? stage->failed_stage : stage->spec->name };

    stage_flush(stage);
    for (guint i = 0; i < stage->files->len && !*error; i++)
        output_file_commit(stage->files->pdata[i], error);
    adopt_output_error(stage, error);
    end.error = *error ? (*error)->message : NULL;
    put(stage, (struct frame){ .kind = FRAME_END, .end = *error ? end : (struct end){ 0 } });
    if (stage->writer)
        stream_writer_finish(stage->writer, *error != NULL, &stage->output_error);
    adopt_output_error(stage, error);
}
