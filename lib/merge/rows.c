/* Lines up the tracks' rows. What it sends depends on their frames alone. */
#include "merge/layout.h"
#include "merge/merger.h"
#include "text/duration.h"

/* A step back in time up to this long is the clock's, and a longer one starts another recording. */
#define CLOCK_STEP (10 * MINUTE)
#define CLOCK_STEP_OF_SEGMENTS (5 * SECOND)

/* Inputs that share a clock take its step within this long of each other. */
#define STEP_SPREAD (2 * SECOND)

/* Markers that crowd into one sample are spread over the next ones, for at most this long. */
#define MARKER_DELAY (100 * MILLISECOND)

static bool leads(const struct track *track)
{
    return track->kind != TRACK_MARKERS;
}

static bool has_hop(const struct merger *self)
{
    return self->period && !self->lattice.rate;
}

/* Parks a track whose clock has stepped back, and drops rows that are merely late. */
static void settle_past_rows(const struct merger *self, struct track *track)
{
    while (track->rows && !track->turned_back &&
           *track_times(track) + (self->period ? 0 : 1) <= self->position) {
        int64_t step = self->position - *track_times(track);
        bool starts_over = step > (track->after_segment ? CLOCK_STEP_OF_SEGMENTS : CLOCK_STEP) &&
                           !feeds_are_live(self->feeds);

        track->turned_back = starts_over || *track_times(track) <= track->last_sent;
        track->step_limit = starts_over ? NEVER : self->position + MIN(step, STEP_SPREAD);
        if (!track->turned_back) {
            track->dropped++;
            track_advance(track, 1);
        }
    }
}

void merger_rewind(struct merger *self)
{
    self->position = self->covered = self->last_tick = MISSING_INTEGER;
    for (struct track *track = self->tracks; track < self->end; track++)
        track->last_sent = MISSING_INTEGER;
}

/* Goes back with the tracks whose clocks have. The others rejoin when their time comes again. */
static void follow_step(struct merger *self)
{
    struct gap gap = { self->covered, NEVER, GAP_CLOCK_JUMP, 0 };

    for (struct track *track = self->tracks; track < self->end; track++)
        if (track->turned_back && track->step_limit != NEVER) {
            track->turned_back = false;
            gap.end = MIN(gap.end, *track_times(track));
        }
    stage_emit_gap(self->stage, gap);
    merger_rewind(self);
}

/* The time up to which markers count for a row: an interval must cover a window's middle. */
static int64_t cutoff_of(const struct merger *self, const struct track *markers,
                         const struct track *first, size_t row)
{
    int64_t start = track_times(first)[row];
    int64_t end = has_hop(self) ? *block_i64(first->rows, first->end_column, first->next + row) : 0;

    if (!has_hop(self) || end <= start)
        return start;
    return markers->end_column == NO_COLUMN ? end - 1 : start + (end - start) / 2;
}

/* False if it needs another frame first. */
static bool update_marker(const struct merger *self, struct track *track, const struct track *first)
{
    int64_t cutoff = cutoff_of(self, track, first, 0);

    while (track_bound(track) <= cutoff) {
        if (track_hides_marker(track) && !has_hop(self) &&
            *block_i64(track->marker, track->time_column, 0) > cutoff - MARKER_DELAY)
            return true;
        if (!track->rows)
            return false;
        track_hold_marker(track);
    }
    return true;
}

static bool marker_holds(const struct merger *self, const struct track *track,
                         const struct track *first)
{
    return track->marker->rows && cutoff_of(self, track, first, 0) < track->marker_until;
}

/* How many rows, from the first, are made up alike. */
static size_t count_alike(const struct merger *self, const struct track *first, int64_t reach)
{
    const int64_t *times = track_times(first);
    size_t count = self->lattice.rate ? first->rows->rows - first->next : 1;

    /* A grid's rows are consecutive points, so those that start together stay together. */
    for (const struct track *track = self->tracks; track < self->end; track++) {
        int64_t limit = track_bound(track);

        if (leads(track) && limit <= reach) {
            count = MIN(count, track->rows->rows - track->next);
            continue;
        }
        if (!leads(track) && marker_holds(self, track, first))
            limit = MIN(limit, track->marker_until);
        if (track->turned_back)
            limit = track->step_limit;

        size_t before = times[count - 1] < limit ? count : 1;

        while (before < count && times[before] < limit)
            before++;
        count = before;
    }
    return count;
}

/* The first input's gap at that time gives the reason, and its count of lost rows once. */
static void explain_gap(const struct merger *self, struct gap *gap)
{
    for (const struct track *track = self->tracks; track < self->end; track++)
        for (guint i = 0; i < track->gaps->len; i++) {
            struct gap *own = &g_array_index(track->gaps, struct gap, i);

            if (own->start <= gap->end && own->end > gap->start) {
                gap->reason = own->reason;
                gap->lost_rows = own->lost_rows;
                own->lost_rows = 0;
                return;
            }
        }
}

/* Sends a gap if no input had rows just before these. */
static void send_gap(const struct merger *self, int64_t earliest, int64_t start)
{
    struct gap gap = { MIN(self->covered, start), start, GAP_SENSOR_HOLE, 0 };

    if (self->period && self->position != MISSING_INTEGER &&
        earliest - self->position > self->period + self->period / 2) {
        explain_gap(self, &gap);
        stage_emit_gap(self->stage, gap);
    }
    for (const struct track *track = self->tracks; track < self->end; track++) {
        guint passed = 0;

        while (passed < track->gaps->len &&
               g_array_index(track->gaps, struct gap, passed).end <= earliest)
            passed++;
        g_array_remove_range(track->gaps, 0, passed);
    }
}

static void send_alike(struct merger *self, const struct track *first, int64_t earliest,
                       int64_t reach)
{
    size_t count = count_alike(self, first, reach), present = 0;

    send_gap(self, earliest, *track_times(first));

    size_t row = stage_add_rows(self->stage, count);
    struct block *out = stage_output(self->stage);

    block_copy_cells(out, MERGED_T, row, first->rows, first->time_column, first->next, count);
    self->position = count > 1 ? track_times(first)[count - 1] : earliest;
    self->covered = self->position + self->period;
    if (has_hop(self)) {
        self->covered = *block_i64(first->rows, first->end_column, first->next);
        *block_i64(out, MERGED_T_END, row) = self->covered;
    }
    for (struct track *track = self->tracks; track < self->end; track++) {
        if (leads(track) ? track_bound(track) > reach : !marker_holds(self, track, first))
            continue;
        track_copy(track, out, row, count);
        track->marker_shown = true;
        present += leads(track);
    }
    for (struct track *track = self->tracks; track < self->end; track++)
        if (leads(track) && track_bound(track) <= reach) {
            track->used = true;
            track->met_another |= present > 1;
            track->after_segment = false;
            track->last_sent = track_times(track)[count - 1];
            track_advance(track, count);
        }
}

struct track *merger_send_rows(struct merger *self, bool *idle)
{
    struct track *needed = NULL, *first = NULL;
    int64_t earliest = NEVER, step_limit = NEVER;

    for (struct track *track = self->tracks; track < self->end; track++) {
        if (!leads(track))
            continue;
        settle_past_rows(self, track);
        if (track->turned_back)
            step_limit = MIN(step_limit, track->step_limit);
        if (track->rows)
            earliest = MIN(earliest, track_bound(track));
        else if (track_bound(track) < (needed ? track_bound(needed) : NEVER))
            needed = track;
    }

    int64_t reach = earliest == NEVER || !has_hop(self) ? earliest : earliest + self->period / 2;

    if (needed && track_bound(needed) <= (earliest > step_limit ? step_limit : reach))
        return needed;
    if (earliest > step_limit) {
        follow_step(self);
        return NULL;
    }
    for (first = self->tracks; first < self->end; first++)
        if (leads(first) && earliest != NEVER && track_bound(first) <= reach)
            break;
    *idle = first == self->end;
    if (*idle)
        return NULL;
    for (struct track *track = self->tracks; track < self->end; track++)
        if (!leads(track) && !update_marker(self, track, first))
            return track;
    send_alike(self, first, earliest, reach);
    return NULL;
}
