/* Any stream, recorded as it comes. */
#include <string.h>

#include "record/batcher.h"
#include "stage/stage.h"
#include "text/number.h"

enum { LEAST_PART_BYTES = 1 << 10 };

struct rec_sink {
    const char *path, *size;
    int64_t period, part_bytes;
    struct recorder *recorder;
    struct batcher *batcher;
};

static const struct option_spec options[] = {
    { .name = "FILE",
      .operand = true,
      .required = true,
      .type = OPTION_PATH,
      .offset = offsetof(struct rec_sink, path),
      .help = "the recording; if it exists, this run goes into its next part" },
    { .name = "rotate-size",
      .type = OPTION_TEXT,
      .offset = offsetof(struct rec_sink, size),
      .value = "SIZE",
      .fallback = "1G",
      .help = "start a new part before this many bytes, K, M or G" },
    { .name = "rotate-time",
      .type = OPTION_DURATION,
      .offset = offsetof(struct rec_sink, period),
      .min = 1,
      .max = 366 * 86400,
      .help = "start a new part at each multiple of this in the rows' time" },
    { 0 },
};

static bool parse_size(const char *text, int64_t *bytes)
{
    static const char *const units[] = { "", "K", "M", "G" };
    size_t digits = strspn(text, G_CSET_DIGITS ".");
    double count;

    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (g_ascii_strcasecmp(text + digits, units[i]) == 0 &&
            number_parse(text, digits, '.', &count)) {
            *bytes = (int64_t)MIN(count * (double)(1 << 10 * i), 0x1p62);
            return *bytes >= LEAST_PART_BYTES;
        }
    return false;
}

static bool on_start(struct stage *stage, GError **error)
{
    struct rec_sink *self = stage_state(stage);

    if (!parse_size(self->size, &self->part_bytes))
        return fail_usage(error, "--rotate-size must be a size from 1K up, such as 500M");
    self->recorder = recorder_open(self->path, self->part_bytes, error);
    return self->recorder != NULL;
}

static bool put(struct stage *stage, struct frame frame, GError **error)
{
    return batcher_put(((struct rec_sink *)stage_state(stage))->batcher, frame, error);
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    struct rec_sink *self = stage_state(stage);

    if (!g_str_equal(recorder_path(self->recorder), self->path))
        stage_note(stage, "%s exists; going on in %s", self->path, recorder_path(self->recorder));
    self->batcher = batcher_new(self->recorder, in, self->part_bytes, self->period, error);
    return self->batcher && put(stage, (struct frame){ .kind = FRAME_HEADER, .header = in }, error);
}

static bool on_segment(struct stage *stage, const struct segment *segment, GError **error)
{
    return put(stage, (struct frame){ .kind = FRAME_SEGMENT, .segment = segment }, error);
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    const struct rec_sink *self = stage_state(stage);

    return batcher_add(self->batcher, stage_segment(stage), in, error);
}

static bool on_gap(struct stage *stage, const struct gap *gap, GError **error)
{
    return put(stage, (struct frame){ .kind = FRAME_GAP, .gap = *gap }, error);
}

static bool on_tick(struct stage *stage, int64_t time, GError **error)
{
    return put(stage, (struct frame){ .kind = FRAME_TICK, .tick = time }, error);
}

static bool on_idle(struct stage *stage, GError **error)
{
    const struct rec_sink *self = stage_state(stage);

    return !self->batcher || batcher_flush_if_due(self->batcher, error);
}

static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    return put(stage, (struct frame){ .kind = FRAME_END, .end.error = failure }, error);
}

static void on_close(struct stage *stage)
{
    struct rec_sink *self = stage_state(stage);

    batcher_free(self->batcher);
    recorder_free(self->recorder);
}

static const struct stage_spec spec = {
    .name = "rec-sink",
    .summary = "record any stream, for rec-src to replay",
    .kind = STAGE_SINK,
    .options = options,
    .state_size = sizeof(struct rec_sink),
    .on_start = on_start,
    .on_header = on_header,
    .on_segment = on_segment,
    .on_block = on_block,
    .on_gap = on_gap,
    .on_tick = on_tick,
    .on_idle = on_idle,
    .on_end = on_end,
    .on_close = on_close,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
