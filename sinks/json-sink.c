/* Any stream as JSON Lines. */
#include <math.h>

#include "stage/stage.h"
#include "stream/frame_json.h"

struct json_sink {
    const char *path;
    bool frames;
    FILE *out;
    char **keys; /* each column's name, as JSON */
    int64_t rows;
};

static const struct option_spec options[] = {
    OUTPUT_OPTION(offsetof(struct json_sink, path)),
    { .name = "frames",
      .type = OPTION_FLAG,
      .offset = offsetof(struct json_sink, frames),
      .help = "also write the header, segments, gaps, ticks and end" },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct json_sink *self = stage_state(stage);

    self->out = stage_open_file(stage, self->path, error);
    return self->out != NULL;
}

static bool write_frame(struct stage *stage, struct frame frame)
{
    const struct json_sink *self = stage_state(stage);

    if (self->frames || frame.end.error) {
        json_auto_t *json = frame_to_json(&frame);

        if (frame.end.error)
            json_object_set_new(json, "partial", json_true());
        json_dumpf(json, self->out, JSON_COMPACT | JSON_REAL_PRECISION(16));
        fputc('\n', self->out);
    }
    return true;
}

static char *quote(const char *text)
{
    json_auto_t *json = json_string(text);

    return json_dumps(json, JSON_ENCODE_ANY);
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    struct json_sink *self = stage_state(stage);

    self->keys = g_new0(char *, in->count + 1);
    for (size_t i = 0; i < in->count; i++)
        self->keys[i] = quote(in->columns[i].name);
    return write_frame(stage, (struct frame){ .kind = FRAME_HEADER, .header = in });
}

/* Writes a bracket for each dimension that has an edge before this element. */
static void write_brackets(FILE *out, const struct column *column, size_t element, char bracket)
{
    size_t span = 1;

    for (size_t i = column_rank(column); i-- > 0;) {
        span *= column->shape[i];
        if (element % span == 0)
            putc_unlocked(bracket, out);
    }
}

/* Numbers bypass jansson, whose doubles would round the nanoseconds of a Unix time. */
static void write_value(FILE *out, const struct block *in, size_t index, size_t row)
{
    const struct column *column = &in->header->columns[index];
    char number[NUMBER_TEXT_SIZE];

    if (column->type == COLUMN_TEXT && block_text(in, index, row)) {
        g_autofree char *text = quote(block_text(in, index, row));

        fputs_unlocked(text, out);
        return;
    }
    for (size_t element = 0; element < column->width; element++) {
        if (element > 0)
            putc_unlocked(',', out);
        write_brackets(out, column, element, '[');
        block_format_number(in, index, row, element, number);
        fputs_unlocked(isfinite(block_number(in, index, row, element)) ? number : "null", out);
        write_brackets(out, column, element + 1, ']');
    }
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    struct json_sink *self = stage_state(stage);

    for (size_t row = 0; row < in->rows; row++) {
        for (size_t i = 0; i < in->header->count; i++) {
            putc_unlocked(i ? ',' : '{', self->out);
            fputs_unlocked(self->keys[i], self->out);
            putc_unlocked(':', self->out);
            write_value(self->out, in, i, row);
        }
        fputs_unlocked("}\n", self->out);
    }
    self->rows += (int64_t)in->rows;
    return true;
}

static bool on_segment(struct stage *stage, const struct segment *segment, GError **error)
{
    return write_frame(stage, (struct frame){ .kind = FRAME_SEGMENT, .segment = segment });
}

static bool on_gap(struct stage *stage, const struct gap *gap, GError **error)
{
    return write_frame(stage, (struct frame){ .kind = FRAME_GAP, .gap = *gap });
}

static bool on_tick(struct stage *stage, int64_t time, GError **error)
{
    return write_frame(stage, (struct frame){ .kind = FRAME_TICK, .tick = time });
}

static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    struct end end = { .rows = ((struct json_sink *)stage_state(stage))->rows, .error = failure };

    return write_frame(stage, (struct frame){ .kind = FRAME_END, .end = end });
}

static void on_close(struct stage *stage)
{
    g_strfreev(((struct json_sink *)stage_state(stage))->keys);
}

static const struct stage_spec spec = {
    .name = "json-sink",
    .summary = "write a stream as JSON Lines",
    .kind = STAGE_SINK,
    .options = options,
    .state_size = sizeof(struct json_sink),
    .sees_segment_columns = true,
    .on_start = on_start,
    .on_header = on_header,
    .on_block = on_block,
    .on_segment = on_segment,
    .on_gap = on_gap,
    .on_tick = on_tick,
    .on_end = on_end,
    .on_close = on_close,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
