/* Several streams, aligned in time, as one. */
#include "merge/merger.h"

static const struct option_spec options[] = {
    { .name = "rate",
      .type = OPTION_REAL,
      .offset = offsetof(struct merge_settings, rate),
      .value = "HZ",
      .min = 1,
      .max = 10000,
      .help = "merged samples a second; by default the highest of the inputs' rates" },
    { .name = "offset",
      .type = OPTION_TEXTS,
      .offset = offsetof(struct merge_settings, offsets),
      .value = "NAME=D",
      .help = "add this to an input's times, in place of any offset that a link recorded" },
    { .name = "max-hole",
      .type = OPTION_DURATION,
      .offset = offsetof(struct merge_settings, max_hole),
      .fallback = "150ms",
      .min = 0.01,
      .max = 10,
      .help = "more missing time than this in an input's samples is left missing" },
    { .name = "patience",
      .type = OPTION_DURATION,
      .offset = offsetof(struct merge_settings, patience),
      .fallback = "2s",
      .min = 0.05,
      .max = 3600,
      .unrecorded = true,
      .help = "on a live rig, go on without an input that is silent for this long" },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    return stage_input_count(stage) > 0 ||
           fail_usage(error, "name its inputs, as in left=<(acc-src left.csv) "
                             "right=<(acc-src right.csv)");
}

static bool produce(struct stage *stage, GError **error)
{
    return merge_streams(stage, *(struct merge_settings *)stage_state(stage), error);
}

static const struct stage_spec spec = {
    .name = "merge",
    .summary = "align several streams in time",
    .several_inputs = true,
    .options = options,
    .state_size = sizeof(struct merge_settings),
    .on_start = on_start,
    .produce = produce,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
