/* Samples, resampled and cut into windows. */
#include <math.h>

#include "text/duration.h"
#include "window/windower.h"

enum { MAX_POINTS = 1 << 20 };

struct window {
    int64_t length, hop;
    struct window_settings settings;
    struct windower *windower;
};

static const struct option_spec options[] = {
    { .name = "LENGTH",
      .operand = true,
      .required = true,
      .type = OPTION_DURATION,
      .offset = offsetof(struct window, length),
      .help = "of each window, such as 2s" },
    { .name = "hop",
      .type = OPTION_DURATION,
      .offset = offsetof(struct window, hop),
      .help = "from the start of one window to the next; by default their length" },
    { .name = "rate",
      .type = OPTION_REAL,
      .offset = offsetof(struct window, settings.rate),
      .value = "HZ",
      .fallback = "50",
      .min = 1,
      .max = 10000,
      .help = "samples a second in the windows" },
    { .name = "max-hole",
      .type = OPTION_DURATION,
      .offset = offsetof(struct window, settings.max_hole),
      .fallback = "150ms",
      .min = 0.01,
      .max = 10,
      .help = "more missing time than this is a gap" },
    { .name = "not-worn",
      .type = OPTION_DURATION,
      .offset = offsetof(struct window, settings.not_worn),
      .fallback = "30min",
      .min = 0,
      .max = 4 * 3600,
      .help = "this long with nothing but sensor noise is a gap; 0 keeps it" },
    { .name = "noise",
      .type = OPTION_REAL,
      .offset = offsetof(struct window, settings.noise),
      .value = "G",
      .fallback = "0.013",
      .min = 0,
      .max = 1,
      .help = "the largest standard deviation that can be sensor noise" },
    { 0 },
};

static bool count_points(const char *what, int64_t duration, double rate, size_t least,
                         size_t *points, GError **error)
{
    double count = round(seconds_of(duration) * rate);

    if (count < (double)least || count > MAX_POINTS)
        return fail_usage(error, "the %s must be %zu to %d samples, but at %g Hz it is %.0f", what,
                          least, MAX_POINTS, rate, count);
    *points = (size_t)count;
    return true;
}

static bool on_start(struct stage *stage, GError **error)
{
    struct window *self = stage_state(stage);
    struct window_settings *settings = &self->settings;
    int64_t hop = stage_given(stage, "hop") ? self->hop : self->length;

    return count_points("length", self->length, settings->rate, 2, &settings->length, error) &&
           count_points("hop", hop, settings->rate, 1, &settings->hop, error);
}

static struct windower *windower_of(struct stage *stage)
{
    return ((struct window *)stage_state(stage))->windower;
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    struct window *self = stage_state(stage);

    self->windower = windower_new(stage, self->settings, in, out, error);
    return self->windower != NULL;
}

static bool on_segment(struct stage *stage, const struct segment *segment, GError **error)
{
    windower_segment(windower_of(stage), segment);
    return true;
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    windower_add(windower_of(stage), in);
    return true;
}

static bool on_break(struct stage *stage, GError **error)
{
    windower_break(windower_of(stage));
    return true;
}

static bool on_gap(struct stage *stage, const struct gap *gap, GError **error)
{
    windower_gap(windower_of(stage), *gap);
    return true;
}

static bool on_tick(struct stage *stage, int64_t time, GError **error)
{
    windower_tick(windower_of(stage), time);
    return true;
}

static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    windower_end(windower_of(stage), !failure);
    return true;
}

static void on_close(struct stage *stage)
{
    windower_free(windower_of(stage));
}

static const struct stage_spec spec = {
    .name = "window",
    .summary = "resample signals and cut them into windows",
    .accepts = NAMES("samples"),
    .produces = "windows",
    .options = options,
    .state_size = sizeof(struct window),
    .on_start = on_start,
    .on_header = on_header,
    .on_segment = on_segment,
    .on_block = on_block,
    .on_break = on_break,
    .on_gap = on_gap,
    .on_tick = on_tick,
    .on_end = on_end,
    .on_close = on_close,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
