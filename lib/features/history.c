#include "features/history.h"

#include <glib.h>
#include <string.h>

struct history history_new(size_t signals, size_t length, size_t hop, size_t reach)
{
    struct history history = { signals, length, hop, reach, g_new0(struct track, signals) };

    for (size_t signal = 0; signal < signals; signal++)
        history.tracks[signal].series = series_new(1);
    return history;
}

void history_clear(struct history *self)
{
    for (size_t signal = 0; signal < self->signals; signal++)
        series_clear(&self->tracks[signal].series);
    g_free(self->tracks);
}

/* Zero times a value is zero only if that is finite. */
static bool all_finite(const float *samples, size_t count)
{
    simd_int faults = { 0 };

    for (size_t i = 0; i < count; i += SIMD_LANES) {
        simd_float values;

        memcpy(&values, samples + MIN(i, count - SIMD_LANES), sizeof values);
        faults |= values * 0 != 0;
    }
    for (size_t lane = 1; lane < SIMD_LANES; lane++)
        faults[0] |= faults[lane];
    return !faults[0];
}

/* Joins the track's windows up, and points it at the result. */
static void extend(const struct history *self, struct track *track, const bool *follows,
                   size_t count)
{
    struct series *series = &track->series;
    size_t ends[HISTORY_MAX_WINDOWS];

    series_drop(series, series->count - MIN(series->count, self->reach));
    for (size_t i = 0; i < count; i++) {
        bool finite = all_finite(track->ends[i] - self->length, self->length);
        bool joins = follows[i] && self->hop <= self->length && finite && track->running > 0;
        size_t fresh = joins ? self->hop : self->length, at = series_extend(series, fresh);

        memcpy(series_at(series, 0, at), track->ends[i] - fresh, fresh * sizeof(float));
        ends[i] = series->count;
        track->unbroken[i] = (joins ? track->running : 0) + fresh;
        track->running = finite ? track->unbroken[i] : 0;
    }
    for (size_t i = 0; i < count; i++)
        track->ends[i] = series_at(series, 0, ends[i]);
}

void history_add(struct history *self, const float *windows, const bool *follows, size_t count)
{
    for (size_t signal = 0; signal < self->signals; signal++) {
        struct track *track = &self->tracks[signal];

        for (size_t i = 0; i < count; i++) {
            track->ends[i] = windows + (i * self->signals + signal + 1) * self->length;
            track->unbroken[i] = self->length;
        }
        if (self->reach > self->length)
            extend(self, track, follows, count);
    }
}

void history_mirror(float *span, size_t length, const float *end, size_t known)
{
    const float *first = end - known;
    size_t missing = length - known, period = 2 * (known - 1);

    memcpy(span + missing, first, known * sizeof(float));
    for (size_t back = 1; back <= missing; back++)
        span[missing - back] = back < known ? first[back] : span[missing - back + period];
}
