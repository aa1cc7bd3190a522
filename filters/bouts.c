/* Runs of a class to episodes. */
#include "episode/input.h"
#include "text/duration.h"

enum { START, END, CLASS, DURATION, EPISODE };

static const struct option_spec options[] = {
    { .type = OPTION_GROUP, .name = "episodes", .group = episode_options },
    { 0 },
};

static void send_recording(void *stage, const struct segment *segment)
{
    stage_emit_segment(stage, segment);
}

static void send_run(void *stage, const struct run *run)
{
    const struct episode_input *input = stage_state(stage);
    size_t row = stage_add_rows(stage, 1);
    struct block *out = stage_output(stage);

    *block_i64(out, START, row) = run->start;
    *block_i64(out, END, row) = run->end;
    block_set_text(out, CLASS, row, input->classes->pdata[run->class]);
    *block_f64(out, DURATION, row) = seconds_of(run->end - run->start);
    *block_i64(out, EPISODE, row) = run->episode;
}

static void send_gap(void *stage, const struct gap *gap)
{
    stage_emit_gap(stage, *gap);
}

static void send_tick(void *stage, int64_t time)
{
    stage_emit_tick(stage, time);
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    static const struct episode_listener listener = { send_recording, send_run, send_gap,
                                                      send_tick };
    struct episode_input *input = stage_state(stage);

    if (!episode_input_open(input, stage, in, &listener, error))
        return false;

    g_autofree char **names = g_new0(char *, input->classes->len + 1);

    for (guint i = 0; i < input->classes->len; i++)
        names[i] = input->classes->pdata[i];
    header_add(out, (struct column){ .name = "t", .type = COLUMN_TIME });
    header_add(out, (struct column){ .name = "t_end", .type = COLUMN_TIME });
    header_add(out, (struct column){
                        .name = "class", .type = COLUMN_TEXT, .names = *names ? names : NULL });
    header_add(out, (struct column){ .name = "duration", .type = COLUMN_F64, .unit = "s" });
    header_add(out, (struct column){ .name = "episode", .type = COLUMN_I64 });
    g_tree_unref(out->attributes);
    out->attributes = attributes_copy(input->attributes);
    return true;
}

static void on_close(struct stage *stage)
{
    episode_input_clear(stage_state(stage));
}

static const struct stage_spec spec = {
    .name = "bouts",
    .summary = "turn runs of a class into episodes",
    .produces = "episodes",
    .options = options,
    .state_size = sizeof(struct episode_input),
    .on_header = on_header,
    .on_block = episode_on_block,
    EPISODE_FRAME_CALLBACKS,
    .on_idle = episode_on_idle,
    .on_close = on_close,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
