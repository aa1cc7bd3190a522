#include "merge/regrid.h"

#include <math.h>
#include <string.h>

#include "signal/resample.h"
#include "signal/retime.h"
#include "text/duration.h"
#include "window/intake.h"

enum { BATCH_POINTS = 1024 };

struct regrid {
    struct lattice *lattice;
    int64_t max_hole;
    struct header *header;
    struct block *rows;
    struct intake intake;
    struct carried *carried;
    struct retimer retimer;
    struct resampler *resampler;
    struct series points;

    const struct block *in;
    size_t next_row;
    bool breaking;

    size_t run_samples;
    bool run_over;
    size_t strays;      /* samples after the run that belong to none */
    int64_t origin;     /* the time of the run's first point */
    int64_t next_point; /* on the lattice */
    int64_t made, made_before_run;
    int64_t horizon;
};

struct regrid *regrid_new(const struct header *in, struct lattice *lattice, int64_t max_hole,
                          GError **error)
{
    struct regrid *self = g_new(struct regrid, 1);

    *self = (struct regrid){ .lattice = lattice, .max_hole = max_hole, .header = header_copy(in) };
    if (!intake_open(&self->intake, in, error)) {
        regrid_free(self);
        return NULL;
    }
    self->header->columns[self->intake.time_column].source = NO_COLUMN;
    for (size_t i = 0; i < self->intake.values.signals; i++)
        self->header->columns[self->intake.columns[i]].source = NO_COLUMN;
    self->rows = block_new(self->header);
    self->carried = carried_new(self->header);
    self->points = series_new(self->intake.values.signals);
    return self;
}

void regrid_free(struct regrid *self)
{
    if (!self)
        return;
    intake_close(&self->intake);
    carried_free(self->carried);
    resampler_free(self->resampler);
    series_clear(&self->points);
    block_free(self->rows);
    header_free(self->header);
    g_free(self);
}

void regrid_start(struct regrid *self, double nominal_rate)
{
    double rate = nominal_rate >= 1 ? nominal_rate : self->lattice->rate;

    self->retimer = retimer_new(llround(SECOND / rate), self->max_hole);
    resampler_free(self->resampler);
    self->resampler = resampler_new(self->points.signals, self->lattice->rate);
    self->horizon = MISSING_INTEGER;
    self->breaking = false;
}

void regrid_add(struct regrid *self, const struct block *in)
{
    self->in = in;
    self->next_row = 0;
}

void regrid_break(struct regrid *self)
{
    self->breaking = true;
}

void regrid_tick(struct regrid *self, int64_t time)
{
    size_t waiting = self->intake.values.count;
    int64_t latest = waiting ? intake_stamps(&self->intake)[waiting - 1] : self->retimer.stamp;

    time = CLAMP(time, -RETIME_MAX_STAMP, RETIME_MAX_STAMP);
    self->breaking = time - latest > retimer_patience(&self->retimer);
    if (self->breaking || (!waiting && !self->run_samples))
        self->horizon = time - self->retimer.burst;
}

int64_t regrid_horizon(const struct regrid *self)
{
    return self->horizon;
}

static int64_t time_of(const struct lattice *lattice, int64_t point)
{
    return lattice->anchor + llrint((double)point * (SECOND / lattice->rate));
}

/* The first point that is not clearly before a time, counted from `origin`. */
static int64_t point_from(const struct regrid *self, int64_t origin, int64_t time, double slack)
{
    return (int64_t)ceil(seconds_of(time - origin) * self->lattice->rate - slack);
}

static int64_t place_sample(const void *context, size_t index)
{
    const struct regrid *self = context;
    int64_t point = point_from(self, self->origin, intake_stamps(&self->intake)[index], 0.25);

    return self->made_before_run + MAX(point, 0);
}

static int64_t place_stray(const void *context, size_t index)
{
    return ((const struct regrid *)context)->made;
}

static void take_samples(struct regrid *self, struct retimed samples)
{
    const int64_t *times = intake_stamps(&self->intake);

    if (self->run_samples == 0) {
        if (self->lattice->anchor == MISSING_INTEGER)
            self->lattice->anchor = times[0];
        self->next_point = point_from(self, self->lattice->anchor, times[0], 1e-4);
        self->origin = time_of(self->lattice, self->next_point);
        self->made_before_run = self->made;
        resampler_start(self->resampler, self->origin);
    }
    self->run_samples += samples.count;
    carried_place(self->carried, samples.count, place_sample, self);
    resampler_push(self->resampler, times, &self->intake.values, samples.count, samples.missing);
}

static const struct block *make_rows(struct regrid *self)
{
    size_t count = self->points.count;
    bool carries = self->header->count > 1 + self->points.signals;

    block_refill(self->rows, count);
    for (size_t row = 0; row < count; row++, self->made++) {
        *block_i64(self->rows, self->intake.time_column, row) =
            time_of(self->lattice, self->next_point++);
        if (carries) {
            carried_fill(self->carried, self->made, self->made + 1, self->rows, row);
        }
    }
    for (size_t i = 0; i < self->points.signals; i++)
        memcpy(block_f32(self->rows, self->intake.columns[i], 0), series_at(&self->points, i, 0),
               count * sizeof(float));
    series_drop(&self->points, count);
    if (!self->breaking)
        self->horizon = time_of(self->lattice, self->next_point);
    return self->rows;
}

static void end_run(struct regrid *self)
{
    carried_place(self->carried, self->strays, place_stray, self);
    self->strays = self->run_samples = 0;
    self->run_over = self->retimer.running = false;
}

/* Takes one step with the samples at hand. False if there is none to take. */
static bool settle(struct regrid *self)
{
    struct intake *intake = &self->intake;
    struct retimed piece =
        retime(&self->retimer, intake_stamps(intake), intake->values.count, self->breaking);

    if (piece.kind != RETIMED_WAIT) {
        if (piece.kind == RETIMED_SAMPLES)
            take_samples(self, piece);
        self->run_over = piece.kind == RETIMED_BREAK;
        self->strays = self->run_over ? piece.count : 0;
        intake_drop(intake, piece.count);
        return true;
    }
    if (self->in && self->next_row < self->in->rows) {
        self->next_row = intake_add(intake, self->in, self->next_row, self->carried);
        return true;
    }
    self->in = NULL;
    self->run_over = self->breaking = self->breaking && self->run_samples > 0;
    return self->run_over;
}

const struct block *regrid_next(struct regrid *self)
{
    while (self->resampler && self->points.count < BATCH_POINTS) {
        if (self->run_samples > 1 && resampler_pull(self->resampler, &self->points, self->run_over))
            continue;
        if (self->run_over && self->points.count > 0)
            break;
        if (self->run_over)
            end_run(self);
        if (!settle(self))
            break;
    }
    return self->points.count > 0 ? make_rows(self) : NULL;
}
