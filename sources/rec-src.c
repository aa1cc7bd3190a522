/* Recordings, played back. */
#include "record/replay.h"

struct rec_src {
    struct replay_settings settings;
    const char *from, *to;
};

static const struct option_spec options[] = {
    { .name = "FILE",
      .operand = true,
      .required = true,
      .type = OPTION_PATHS,
      .offset = offsetof(struct rec_src, settings.paths),
      .help = "a recording with all its parts, or single parts" },
    { .name = "from",
      .type = OPTION_TEXT,
      .offset = offsetof(struct rec_src, from),
      .value = "TIME",
      .help = "start at this date and time, or this long after the recording's start" },
    { .name = "to",
      .type = OPTION_TEXT,
      .offset = offsetof(struct rec_src, to),
      .value = "TIME",
      .help = "stop before this time" },
    { .name = "realtime",
      .type = OPTION_FLAG,
      .offset = offsetof(struct rec_src, settings.realtime),
      .unrecorded = true,
      .help = "send each row when it is due" },
    { .name = "salvage",
      .type = OPTION_FLAG,
      .offset = offsetof(struct rec_src, settings.salvage),
      .help = "end in success even if the recording is cut short or damaged" },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct rec_src *self = stage_state(stage);
    struct moment *from = &self->settings.from, *to = &self->settings.to;

    return moment_parse("from", self->from, from, error) &&
           moment_parse("to", self->to, to, error) &&
           (!self->from || from->kind != to->kind || from->value < to->value ||
            fail_usage(error, "--from must be before --to"));
}

static bool produce(struct stage *stage, GError **error)
{
    return replay_recordings(stage, &((struct rec_src *)stage_state(stage))->settings, error);
}

static const struct stage_spec spec = {
    .name = "rec-src",
    .summary = "replay recordings",
    .kind = STAGE_SOURCE,
    .options = options,
    .state_size = sizeof(struct rec_src),
    .on_start = on_start,
    .produce = produce,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
