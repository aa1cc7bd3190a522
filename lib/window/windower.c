#include "window/windower.h"

#include <math.h>
#include <string.h>

#include "signal/resample.h"
#include "signal/retime.h"
#include "text/duration.h"
#include "window/intake.h"

struct windower {
    struct stage *stage;
    struct window_settings settings;
    struct intake intake;
    struct carried *carried;
    struct retimer retimer;
    struct resampler *resampler;
    struct cutter *cutter;

    size_t run_samples;
    int64_t origin, origin_point; /* of the run */
    int64_t run_end;
    int64_t data_end; /* where a gap before the next run would start, or MISSING_INTEGER */
    int64_t last_tick;
};

static void add_columns(const struct windower *self, const struct header *in, struct header *out)
{
    const struct window_settings *settings = &self->settings;
    size_t signals = self->intake.values.signals;
    g_autofree char **names = g_new0(char *, signals + 1);
    const char *unit = in->columns[self->intake.columns[0]].unit;

    for (size_t i = 0; i < signals; i++) {
        const struct column *signal = &in->columns[self->intake.columns[i]];

        names[i] = (char *)signal->name;
        unit = g_strcmp0(unit, signal->unit) == 0 ? unit : NULL;
    }
    header_add(out, (struct column){ .name = "t", .type = COLUMN_TIME });
    header_add(out, (struct column){ .name = "t_end", .type = COLUMN_TIME });
    header_keep_role(out, in, ROLE_CARRIED);
    header_add(out, (struct column){ .name = "samples",
                                     .type = COLUMN_F32,
                                     .role = ROLE_SIGNAL,
                                     .unit = unit,
                                     .shape = { signals, settings->length },
                                     .names = names });
    attributes_set_real(out->attributes, "rate", settings->rate);
    attributes_set_real(out->attributes, "window", (double)settings->length / settings->rate);
    attributes_set_real(out->attributes, "hop", (double)settings->hop / settings->rate);
}

static void start_clock(struct windower *self, double nominal_rate)
{
    double rate = nominal_rate >= 1 ? nominal_rate : self->settings.rate;

    self->retimer = retimer_new(llround(SECOND / rate), self->settings.max_hole);
    self->data_end = self->last_tick = MISSING_INTEGER;
}

struct windower *windower_new(struct stage *stage, struct window_settings settings,
                              const struct header *in, struct header *out, GError **error)
{
    struct windower *self = g_new(struct windower, 1);

    *self = (struct windower){ .stage = stage, .settings = settings };
    if (!intake_open(&self->intake, in, error)) {
        windower_free(self);
        return NULL;
    }

    size_t signals = self->intake.values.signals;
    g_autofree bool *in_g = g_new(bool, signals);

    for (size_t i = 0; i < signals; i++)
        in_g[i] = g_strcmp0(in->columns[self->intake.columns[i]].unit, "g") == 0;
    add_columns(self, in, out);
    self->carried = carried_new(out);
    self->resampler = resampler_new(signals, settings.rate);
    self->cutter = cutter_new(stage, settings, signals, in_g, self->carried);
    start_clock(self, 0);
    return self;
}

void windower_free(struct windower *self)
{
    if (!self)
        return;
    intake_close(&self->intake);
    carried_free(self->carried);
    resampler_free(self->resampler);
    cutter_free(self->cutter);
    g_free(self);
}

void windower_segment(struct windower *self, const struct segment *segment)
{
    cutter_finish(self->cutter);
    stage_emit_segment(self->stage, segment);
    start_clock(self, segment->rate);
}

static void drain(struct windower *self, bool last)
{
    while (resampler_pull(self->resampler, cutter_grid(self->cutter), last))
        cutter_cut(self->cutter);
}

static void end_run(struct windower *self)
{
    if (self->run_samples > 1) {
        drain(self, true);
        cutter_end_run(self->cutter);
        self->data_end = self->run_end;
    }
    self->run_samples = 0;
    self->retimer.running = false;
}

/* A run counts from its second sample, so that a wild stamp at either end makes no gap. */
static void confirm_run(struct windower *self)
{
    if (self->data_end != MISSING_INTEGER) {
        const struct segment *segment = stage_segment(self->stage);
        bool jumped = retime_is_clock_jump(self->origin - self->data_end,
                                           segment->clock == CLOCK_KIND_LOCAL && !segment->zone);

        cutter_gap(self->cutter,
                   (struct gap){ .start = self->data_end,
                                 .end = self->origin,
                                 .reason = jumped ? GAP_CLOCK_JUMP : GAP_SENSOR_HOLE });
        if (jumped)
            self->last_tick = MISSING_INTEGER;
    }
    cutter_start_run(self->cutter, self->origin);
}

/* A sample's carried values hold from the first point that is not clearly before it. */
static int64_t point_of_sample(const void *context, size_t index)
{
    const struct windower *self = context;
    double seconds = seconds_of(intake_stamps(&self->intake)[index] - self->origin);

    return self->origin_point + (int64_t)ceil(seconds * self->settings.rate - 0.25);
}

static int64_t point_after_run(const void *context, size_t index)
{
    return cutter_next_point(((const struct windower *)context)->cutter);
}

static void take_samples(struct windower *self, struct retimed samples)
{
    const int64_t *times = intake_stamps(&self->intake);

    if (self->run_samples == 0) {
        self->origin = times[0];
        self->origin_point = cutter_next_point(self->cutter);
        resampler_start(self->resampler, self->origin);
    }
    if (self->run_samples < 2 && self->run_samples + samples.count >= 2)
        confirm_run(self);
    self->run_end = times[samples.count - 1] + self->retimer.period;
    self->run_samples += samples.count;
    carried_place(self->carried, samples.count, point_of_sample, self);
    resampler_push(self->resampler, times, &self->intake.values, samples.count, samples.missing);
}

static void settle(struct windower *self, bool last)
{
    struct intake *intake = &self->intake;

    for (;;) {
        struct retimed piece =
            retime(&self->retimer, intake_stamps(intake), intake->values.count, last);

        if (piece.kind == RETIMED_WAIT)
            break;
        if (piece.kind == RETIMED_SAMPLES) {
            take_samples(self, piece);
        } else {
            end_run(self);
            carried_place(self->carried, piece.count, point_after_run, self);
        }
        intake_drop(intake, piece.count);
        if (piece.missing > 0) /* or long bridges could pile up */
            drain(self, false);
    }
    if (self->run_samples > 1)
        drain(self, false);
}

void windower_add(struct windower *self, const struct block *in)
{
    for (size_t row = 0; row < in->rows && stage_running(self->stage);) {
        row = intake_add(&self->intake, in, row, self->carried);
        settle(self, false);
    }
}

void windower_break(struct windower *self)
{
    settle(self, true);
    end_run(self);
}

void windower_gap(struct windower *self, struct gap gap)
{
    cutter_gap(self->cutter, gap);
    self->data_end = MISSING_INTEGER;
    if (gap.end < gap.start)
        self->last_tick = MISSING_INTEGER;
}

void windower_tick(struct windower *self, int64_t time)
{
    const struct intake *intake = &self->intake;
    size_t waiting = intake->values.count;
    int64_t latest = waiting ? intake_stamps(intake)[waiting - 1] : self->retimer.stamp;

    time = CLAMP(time, -RETIME_MAX_STAMP, RETIME_MAX_STAMP);
    if (time - latest > retimer_patience(&self->retimer))
        windower_break(self);
    else if (self->run_samples < 2 && (waiting || self->run_samples))
        return; /* where the run starts is not settled yet */

    int64_t horizon = cutter_horizon(self->cutter, time - self->retimer.burst);

    if (horizon > self->last_tick)
        stage_emit_tick(self->stage, self->last_tick = horizon);
}

void windower_end(struct windower *self, bool whole)
{
    cutter_finish(self->cutter);
    if (whole)
        cutter_explain_losses(self->cutter);
}
