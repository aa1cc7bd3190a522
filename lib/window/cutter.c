#include "window/cutter.h"

#include <math.h>
#include <string.h>

#include "signal/stillness.h"
#include "text/duration.h"

/* Less movement than this is a knock on the table, not the watch being put on again. */
#define PUTTING_ON (10 * SECOND)

/* Consecutive windows of one run, or a gap. */
struct stretch {
    int64_t origin, origin_point; /* the run's first time and point */
    int64_t point;                /* where the first window starts */
    size_t windows;
    struct gap gap; /* owns its reason, which is NULL for windows */
};

struct cutter {
    struct stage *stage;
    struct window_settings settings;
    struct carried *carried;
    struct series grid;
    int64_t grid_point; /* the number of the grid's oldest point */

    bool running;
    struct stretch next; /* the one window to be judged next */
    GQueue held;         /* struct stretch */
    int64_t sent_until;
    bool sent_any;

    bool *in_g;
    struct stillness *axes;
    int64_t still_for, moved_for;
    struct gap unworn; /* open while it has a reason */
    double unworn_seconds;
};

struct cutter *cutter_new(struct stage *stage, struct window_settings settings, size_t signals,
                          const bool *in_g, struct carried *carried)
{
    struct cutter *self = g_new(struct cutter, 1);

    *self = (struct cutter){ .stage = stage,
                             .settings = settings,
                             .carried = carried,
                             .grid = series_new(signals),
                             .in_g = g_memdup2(in_g, signals * sizeof *in_g),
                             .axes = g_new0(struct stillness, signals) };
    if (!memchr(in_g, true, signals))
        self->settings.not_worn = 0;
    return self;
}

static void stretch_free(void *stretch)
{
    g_free((char *)((struct stretch *)stretch)->gap.reason);
    g_free(stretch);
}

void cutter_free(struct cutter *self)
{
    if (!self)
        return;
    g_queue_clear_full(&self->held, stretch_free);
    series_clear(&self->grid);
    g_free(self->in_g);
    g_free(self->axes);
    g_free(self);
}

struct series *cutter_grid(struct cutter *self)
{
    return &self->grid;
}

int64_t cutter_next_point(const struct cutter *self)
{
    return self->grid_point + (int64_t)self->grid.count;
}

static int64_t duration_of(const struct cutter *self, int64_t points)
{
    return llround((double)points * (SECOND / self->settings.rate));
}

/* The time of the point this far into the stretch. */
static int64_t time_in(const struct cutter *self, const struct stretch *stretch, size_t offset)
{
    return stretch->origin +
           duration_of(self, stretch->point + (int64_t)offset - stretch->origin_point);
}

static const float *values_at(const struct cutter *self, size_t signal, int64_t point)
{
    return series_at(&self->grid, signal, (size_t)(point - self->grid_point));
}

static void close_unworn(struct cutter *self, int64_t latest_end)
{
    self->unworn.end = MIN(self->unworn.end, latest_end);
    if (self->unworn.reason && self->unworn.end > self->unworn.start) {
        stage_emit_gap(self->stage, self->unworn);
        self->unworn_seconds += seconds_of(self->unworn.end - self->unworn.start);
    }
    self->unworn.reason = NULL;
}

static void send_window(struct cutter *self, const struct stretch *stretch, size_t offset)
{
    size_t length = self->settings.length;
    int64_t point = stretch->point + (int64_t)offset, start = time_in(self, stretch, offset);

    close_unworn(self, start);
    self->sent_any = true;

    size_t row = stage_add_rows(self->stage, 1);
    struct block *out = stage_output(self->stage);
    float *samples = block_f32(out, out->header->count - 1, row);

    *block_i64(out, WINDOW_T, row) = start;
    *block_i64(out, WINDOW_T_END, row) = self->sent_until = time_in(self, stretch, offset + length);
    carried_fill(self->carried, point, point + (int64_t)length, out, row);
    for (size_t signal = 0; signal < self->grid.signals; signal++)
        memcpy(samples + signal * length, values_at(self, signal, point), length * sizeof(float));
}

static bool is_unworn(const struct cutter *self)
{
    return self->settings.not_worn > 0 && self->still_for >= self->settings.not_worn;
}

static void send_stretch(struct cutter *self, const struct stretch *stretch, bool worn)
{
    size_t hop = self->settings.hop;

    if (stretch->gap.reason) {
        close_unworn(self, INT64_MAX);
        stage_emit_gap(self->stage, stretch->gap);
        self->sent_until = INT64_MIN;
    } else if (worn) {
        for (size_t i = 0; i < stretch->windows; i++)
            send_window(self, stretch, i * hop);
    } else {
        int64_t start = time_in(self, stretch, 0);

        if (stretch->point == stretch->origin_point)
            close_unworn(self, INT64_MAX);
        else
            start = MAX(start, self->sent_until);
        if (!self->unworn.reason)
            self->unworn = (struct gap){ .start = start, .reason = GAP_NOT_WORN };
        self->unworn.end =
            time_in(self, stretch, (stretch->windows - 1) * hop + self->settings.length);
    }
}

static void send_held(struct cutter *self, bool worn)
{
    for (struct stretch *stretch; (stretch = g_queue_pop_head(&self->held)); stretch_free(stretch))
        send_stretch(self, stretch, worn);
}

/* Where the span starts by which the next window is judged. */
static int64_t judged_from(const struct cutter *self)
{
    int64_t least = (int64_t)(STILLNESS_LEAST_SECONDS * self->settings.rate);
    int64_t from = self->next.point + (int64_t)self->settings.length - least;

    return CLAMP(from, self->next.origin_point, self->next.point);
}

static bool next_is_still(struct cutter *self, int64_t hop_time)
{
    int64_t from = judged_from(self);
    size_t count = (size_t)(self->next.point - from) + self->settings.length;

    if (self->settings.not_worn == 0)
        return false;
    for (size_t signal = 0; signal < self->grid.signals; signal++)
        if (self->in_g[signal] &&
            !stillness_update(&self->axes[signal], values_at(self, signal, from), count,
                              seconds_of(hop_time), self->settings.noise)) {
            /* The others may have moved too, and must not count that again. */
            for (size_t other = signal + 1; other < self->grid.signals; other++)
                self->axes[other].started = false;
            return false;
        }
    return true;
}

static void judge_next(struct cutter *self, int64_t hop_time)
{
    struct stretch *last = g_queue_peek_tail(&self->held);

    if (!next_is_still(self, hop_time)) {
        send_held(self, true);
        send_stretch(self, &self->next, true);
        self->moved_for += hop_time;
        if (!is_unworn(self) ||
            self->moved_for > PUTTING_ON + duration_of(self, (int64_t)self->settings.length))
            self->still_for = self->moved_for = 0;
        return;
    }
    if (last && !last->gap.reason && last->origin_point == self->next.origin_point)
        last->windows++;
    else
        g_queue_push_tail(&self->held, g_memdup2(&self->next, sizeof self->next));
    self->still_for += hop_time;
    if (is_unworn(self))
        send_held(self, false);
}

static void forget_unneeded(struct cutter *self)
{
    const struct stretch *oldest = g_queue_peek_head(&self->held);
    int64_t needed = cutter_next_point(self);

    if (self->running)
        needed = MIN(needed, judged_from(self));
    if (oldest)
        needed = MIN(needed, oldest->point);
    series_drop(&self->grid, (size_t)(needed - self->grid_point));
    self->grid_point = needed;
    carried_forget(self->carried, needed - 1); /* the next run may replace a value at `needed` */
}

void cutter_cut(struct cutter *self)
{
    int64_t hop = (int64_t)self->settings.hop, hop_time = duration_of(self, hop);

    while (self->next.point + (int64_t)self->settings.length <= cutter_next_point(self)) {
        judge_next(self, hop_time);
        self->next.point += hop;

        /* A watch on the table sends no ticks, and a day's report must not wait for it to move. */
        if (self->unworn.reason && stage_segment(self->stage)->live)
            cutter_horizon(self, INT64_MAX);
    }
    forget_unneeded(self);
}

void cutter_start_run(struct cutter *self, int64_t origin)
{
    int64_t point = cutter_next_point(self);

    self->running = true;
    self->next =
        (struct stretch){ .origin = origin, .origin_point = point, .point = point, .windows = 1 };
}

void cutter_end_run(struct cutter *self)
{
    const struct stretch *last = g_queue_peek_tail(&self->held);

    /* Runs too short for a window count too, or they could pile up behind a held one. */
    if (last && self->next.point == self->next.origin_point)
        self->still_for += duration_of(self, (int64_t)self->settings.length);
    if (is_unworn(self))
        send_held(self, false);
    self->running = false;
    forget_unneeded(self);
}

void cutter_gap(struct cutter *self, struct gap gap)
{
    struct stretch stretch = { .gap = gap };

    if (g_queue_is_empty(&self->held)) {
        send_stretch(self, &stretch, true);
        return;
    }
    stretch.gap.reason = g_strdup(gap.reason);
    g_queue_push_tail(&self->held, g_memdup2(&stretch, sizeof stretch));
}

void cutter_finish(struct cutter *self)
{
    send_held(self, true);
    close_unworn(self, INT64_MAX);
    forget_unneeded(self);
    self->still_for = self->moved_for = 0;
    self->sent_until = INT64_MIN;
    memset(self->axes, 0, self->grid.signals * sizeof *self->axes);
}

static int64_t next_start(const struct cutter *self, int64_t next_run)
{
    const struct stretch *oldest = self->held.head ? self->held.head->data : NULL;

    if (!oldest && !self->running)
        return next_run;
    return MIN(next_run, time_in(self, oldest ? oldest : &self->next, 0));
}

int64_t cutter_horizon(struct cutter *self, int64_t next_run)
{
    int64_t horizon = next_start(self, next_run);

    if (self->unworn.reason && horizon - self->unworn.start >= MINUTE) {
        close_unworn(self, horizon);
        self->sent_until = self->unworn.end;
    }
    return self->unworn.reason ? MIN(horizon, self->unworn.start) : horizon;
}

void cutter_explain_losses(const struct cutter *self)
{
    if (self->unworn_seconds > 0)
        stage_note(self->stage,
                   "left out %.1f min in which the sensor was not worn (--not-worn 0 keeps it)",
                   self->unworn_seconds / 60);
    else if (!self->sent_any)
        stage_note(self->stage, "no windows, since the input has no %g s without a gap",
                   (double)self->settings.length / self->settings.rate);
}
