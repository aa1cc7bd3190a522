#include "features/history.h"

#include <float.h>
#include <glib.h>
#include <math.h>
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

static bool all_finite(const float *samples, size_t count)
{
    int faults = 0;

    for (size_t i = 0; i < count; i++)
        faults |= !(fabsf(samples[i]) <= FLT_MAX);
    return !faults;
}

void history_add(struct history *self, const float *windows, const bool *follows, size_t count)
{
    for (size_t signal = 0; signal < self->signals; signal++) {
        struct track *track = &self->tracks[signal];
        struct series *series = &track->series;

        series_drop(series, series->count - MIN(series->count, self->reach));
        for (size_t i = 0; i < count; i++) {
            const float *window = windows + (i * self->signals + signal) * self->length;
            bool finite = all_finite(window, self->length);
            bool joins = follows[i] && self->hop <= self->length && finite && track->running > 0;
            size_t fresh = joins ? self->hop : self->length, at = series_extend(series, fresh);

            memcpy(series_at(series, 0, at), window + self->length - fresh, fresh * sizeof(float));
            track->ends[i] = series->count;
            track->unbroken[i] = (joins ? track->running : 0) + fresh;
            track->running = finite ? track->unbroken[i] : 0;
        }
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
