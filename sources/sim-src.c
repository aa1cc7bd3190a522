/* Seeded synthetic recordings. */
#include <inttypes.h>

#include "sim/wrist.h"
#include "stage/pace.h"
#include "stream/acceleration.h"
#include "text/duration.h"

#define START_TIME (1767258000 * SECOND) /* 2026-01-01 09:00 UTC */

struct sim_src {
    int kind;
    int64_t duration, subjects, seed;
    double rate;
    bool realtime;
    size_t label_column;
};

static const struct option_spec options[] = {
    { .name = "KIND",
      .operand = true,
      .required = true,
      .type = OPTION_CHOICE,
      .offset = offsetof(struct sim_src, kind),
      .choices = NAMES("watch", "watch-paper"),
      .help = "what to simulate" },
    { .name = "duration",
      .type = OPTION_DURATION,
      .offset = offsetof(struct sim_src, duration),
      .fallback = "10min",
      .min = 0,
      .max = 1000 * 86400,
      .help = "length of each recording" },
    { .name = "rate",
      .type = OPTION_REAL,
      .offset = offsetof(struct sim_src, rate),
      .value = "HZ",
      .fallback = "50",
      .min = 1,
      .max = 10000,
      .help = "samples a second" },
    { .name = "subjects",
      .type = OPTION_INTEGER,
      .offset = offsetof(struct sim_src, subjects),
      .fallback = "1",
      .min = 1,
      .max = 100000,
      .help = "wearers, one after another" },
    { .name = "seed",
      .type = OPTION_INTEGER,
      .offset = offsetof(struct sim_src, seed),
      .fallback = "1",
      .help = "the same seed gives the same data" },
    { .name = "realtime",
      .type = OPTION_FLAG,
      .offset = offsetof(struct sim_src, realtime),
      .unrecorded = true,
      .help = "send each sample when it is due, like a live sensor" },
    { 0 },
};

static void simulate_wearer(struct stage *stage, int64_t wearer)
{
    const struct sim_src *self = stage_state(stage);
    g_autofree char *subject = g_strdup_printf("sim%02" PRId64, wearer);
    struct wrist wrist = wrist_new((enum wrist_repertoire)self->kind, self->rate,
                                   random_for((uint64_t)self->seed, (uint64_t)wearer));
    struct block *out = stage_output(stage);
    struct pace pace = { 0 };
    int64_t count = llround(seconds_of(self->duration) * self->rate);

    stage_emit_segment(stage, &(struct segment){ .subject = subject,
                                                 .source = "sim-src",
                                                 .clock = CLOCK_KIND_UNIX,
                                                 .rate = self->rate });
    for (int64_t i = 0; i < count && stage_running(stage); i++) {
        int64_t time = START_TIME + llround((double)i * (1e9 / self->rate));
        float sample[3];
        const char *label = wrist_step(&wrist, sample);

        if (self->realtime)
            pace_wait(stage, &pace, time);

        size_t row = stage_add_rows(stage, 1);

        *block_i64(out, ACCELERATION_T, row) = time;
        for (size_t axis = 0; axis < 3; axis++)
            *block_f32(out, ACCELERATION_X + axis, row) = sample[axis];
        block_set_text(out, self->label_column, row, label);
    }
}

static bool produce(struct stage *stage, GError **error)
{
    struct sim_src *self = stage_state(stage);
    struct header *header = acceleration_header_new(true);

    self->label_column =
        header_add(header, (struct column){ .name = "label", .type = COLUMN_TEXT });
    attributes_set(header->attributes, "synthetic", "yes");
    if (self->realtime)
        stage_set_live(stage);
    if (!stage_begin(stage, header, error))
        return false;
    for (int64_t wearer = 1; wearer <= self->subjects && stage_running(stage); wearer++)
        simulate_wearer(stage, wearer);
    return true;
}

static const struct stage_spec spec = {
    .name = "sim-src",
    .summary = "make seeded synthetic data, marked as such",
    .kind = STAGE_SOURCE,
    .produces = "samples",
    .options = options,
    .state_size = sizeof(struct sim_src),
    .produce = produce,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
