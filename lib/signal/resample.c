#include "signal/resample.h"

#include <glib.h>
#include <math.h>

#include "base/simd.h"
#include "signal/lowpass.h"

SIMD_DECLARE(lowpass_kernel, lowpass_apply);

/* The source's rate is measured over this many steps. */
enum { RATE_STEPS = 24 };

/* A sample this near a point, in periods, is on the grid: text rounds stamps. */
static const double on_grid = 0.004;

struct resampler {
    double points_per_nanosecond;
    lowpass_kernel *apply;
    struct lowpass filters[LOWPASS_LEVELS]; /* made when first needed */
    const struct lowpass *filter;           /* NULL at the start of a run */

    int64_t origin;
    struct series in;
    GArray *times; /* of `in`: doubles, in output periods from the origin */
    size_t oldest; /* the first sample that the filter may read */
    size_t before; /* a sample that is not after the next point */
    double next;   /* the next point's time */

    struct series edge; /* what the filter reads where it reaches past an end of the run */
    GArray *edge_times;
};

struct resampler *resampler_new(size_t signals, double rate)
{
    struct resampler *self = g_new0(struct resampler, 1);

    self->points_per_nanosecond = rate / 1e9;
    self->apply = SIMD_CHOOSE(lowpass_apply);
    self->in = series_new(signals);
    self->edge = series_new(signals);
    self->times = g_array_new(FALSE, FALSE, sizeof(double));
    self->edge_times = g_array_new(FALSE, FALSE, sizeof(double));
    return self;
}

void resampler_free(struct resampler *self)
{
    if (!self)
        return;
    for (size_t level = 0; level < LOWPASS_LEVELS; level++)
        lowpass_clear(&self->filters[level]);
    series_clear(&self->in);
    series_clear(&self->edge);
    g_array_unref(self->times);
    g_array_unref(self->edge_times);
    g_free(self);
}

static double *doubles(const GArray *array)
{
    return (double *)(void *)array->data;
}

static void drop(struct resampler *self, size_t count)
{
    series_drop(&self->in, count);
    g_array_remove_range(self->times, 0, (guint)count);
    self->oldest -= MIN(count, self->oldest);
    self->before -= MIN(count, self->before);
}

void resampler_start(struct resampler *self, int64_t origin)
{
    drop(self, self->in.count);
    self->origin = origin;
    self->filter = NULL;
    self->next = 0;
}

/* The first sample that a point after `before` could need, under the present filter. */
static size_t first_needed(const struct resampler *self, size_t before)
{
    size_t history = self->filter ? self->filter->behind + RATE_STEPS : before;

    return before - MIN(before, history);
}

void resampler_push(struct resampler *self, const int64_t *times, const struct series *in,
                    size_t count, size_t missing)
{
    if (first_needed(self, self->before) > self->in.count / 2)
        drop(self, first_needed(self, self->before));

    size_t lost = series_extend(&self->in, missing), first = lost + missing;

    series_append(&self->in, in, 0, count);

    double *at = doubles(g_array_set_size(self->times, (guint)self->in.count));
    const double scale = self->points_per_nanosecond;

    for (size_t i = 0; i < count; i++)
        at[first + i] = (double)(times[i] - self->origin) * scale;
    for (size_t i = 0; i < missing; i++) {
        double share = (double)(i + 1) / (double)(missing + 1);

        at[lost + i] = at[lost - 1] + share * (at[first] - at[lost - 1]);
        for (size_t signal = 0; signal < in->signals; signal++) {
            float *values = series_at(&self->in, signal, 0);

            values[lost + i] = (float)((1 - share) * values[lost - 1] + share * values[first]);
        }
    }
}

/* The mean step up to a sample or, at the start of a run, from its first. */
static inline double step_near(const struct resampler *self, size_t sample)
{
    const double *at = doubles(self->times);

    if (sample >= RATE_STEPS)
        return (at[sample] - at[sample - RATE_STEPS]) * (1.0 / RATE_STEPS);

    size_t steps = MIN(RATE_STEPS, self->in.count - 1);

    return (at[steps] - at[0]) / (double)steps;
}

static inline bool suits(const struct lowpass *filter, double step)
{
    return step >= filter->least_step && step <= filter->most_step;
}

static void choose_filter(struct resampler *self, double step)
{
    size_t level = lowpass_level(step);

    /* Older samples may or may not have been dropped yet, so none of them must count. */
    self->oldest = MAX(self->oldest, first_needed(self, self->before));
    if (!self->filters[level].weights)
        self->filters[level] = lowpass_new(level);
    self->filter = &self->filters[level];
}

static inline size_t sample_before(const struct resampler *self, size_t sample, double time)
{
    while (sample + 1 < self->in.count && doubles(self->times)[sample + 1] <= time + on_grid)
        sample++;
    return sample;
}

static inline bool is_copy(const struct resampler *self, size_t sample, double time)
{
    return self->filter == self->filters && fabs(doubles(self->times)[sample] - time) <= on_grid;
}

/* Points that are samples already, and so need no look-ahead. */
static size_t copy_points(struct resampler *self, struct series *out)
{
    size_t first = self->before, end = first + 1;

    /* A faster source cannot fall on every point, so the filter need not be checked. */
    while (end < self->in.count && is_copy(self, end, self->next + (int)(end - first)))
        end++;
    series_append(out, &self->in, first, end - first);
    self->before = end - 1;
    return end - first;
}

/* Points whose filter lies wholly over samples. */
static size_t filter_points(struct resampler *self, struct series *out)
{
    size_t before[LOWPASS_MAX_POINTS], count = 0, sample = self->before;

    for (; count < LOWPASS_MAX_POINTS; count++) {
        double time = self->next + (int)count;

        sample = sample_before(self, sample, time);
        if (sample + self->filter->ahead >= self->in.count || is_copy(self, sample, time) ||
            !suits(self->filter, step_near(self, sample)))
            break;
        self->before = before[count] = sample;
    }
    self->apply(self->filter, &(struct lowpass_job){ &self->in, doubles(self->times), before,
                                                     self->next, count, out });
    return count;
}

/* One point near an end of the run, beyond which the samples are mirrored. Interpolation also turns
 * them over, to keep the slope; a low-pass filter would then let the end sample through. */
static size_t filter_edge_point(struct resampler *self, struct series *out, double step)
{
    const struct lowpass *filter = self->filter;
    ptrdiff_t low = (ptrdiff_t)self->oldest;
    ptrdiff_t high = (ptrdiff_t)MIN(self->in.count - 1, self->before + filter->ahead);
    size_t count = filter->behind + 1 + filter->ahead;
    double *at = doubles(g_array_set_size(self->edge_times, (guint)count));

    series_drop(&self->edge, self->edge.count);
    series_extend(&self->edge, count);
    for (size_t i = 0; i < count; i++) {
        ptrdiff_t wanted = (ptrdiff_t)(self->before + i) - (ptrdiff_t)filter->behind;
        ptrdiff_t end = CLAMP(wanted, low, high), mirrored = CLAMP(2 * end - wanted, low, high);

        at[i] = doubles(self->times)[end] + (double)(wanted - end) * step;
        for (size_t signal = 0; signal < self->in.signals; signal++) {
            const float *values = series_at(&self->in, signal, 0);

            *series_at(&self->edge, signal, i) =
                filter == self->filters ? values[end] + (values[end] - values[mirrored])
                                        : values[mirrored];
        }
    }
    self->apply(filter,
                &(struct lowpass_job){ &self->edge, at, &filter->behind, self->next, 1, out });
    return 1;
}

bool resampler_pull(struct resampler *self, struct series *out, bool last)
{
    if (self->in.count < 2 || (!last && !self->filter && self->in.count <= RATE_STEPS))
        return false;
    self->before = sample_before(self, self->before, self->next);

    double step = step_near(self, self->before), time = doubles(self->times)[self->before];
    bool at_end = self->before + 1 == self->in.count;

    if (at_end && self->next > time + (last ? fmax(step - on_grid, on_grid) : on_grid))
        return false;
    if (at_end && !last && !is_copy(self, self->before, self->next))
        return false;
    if (!self->filter || !suits(self->filter, step))
        choose_filter(self, step);

    bool lacks_future = self->before + self->filter->ahead >= self->in.count;

    if (is_copy(self, self->before, self->next))
        self->next += (double)copy_points(self, out);
    else if (lacks_future && !last)
        return false;
    else if (lacks_future || self->before < self->oldest + self->filter->behind)
        self->next += (double)filter_edge_point(self, out, step);
    else
        self->next += (double)filter_points(self, out);
    return true;
}
