/* Filters as if the samples were evenly spaced, at the place where the same filter, run over their
 * times, gives the time that is wanted. That cancels most of the effect of uneven spacing,
 * and still lets no alias through where it is only the stamps that jitter. */
#include "signal/lowpass.h"
#include "signal/lanes.h"

SIMD_DECLARE(lowpass_kernel, lowpass_apply);

/* A place between two samples, and between two rows of the table. */
struct place {
    size_t first; /* the first sample under the filter */
    const float *row;
    float blend;
};

/* `offset` is in samples after `before`, from -1 to just under 2. */
static inline struct place place_at(const struct lowpass *filter, size_t before, float offset)
{
    int whole = (int)(offset + 1);
    float phase = (offset + 1 - (float)whole) * (float)(int)filter->phases;
    int row = (int)phase;

    return (struct place){ before - filter->behind + (size_t)whole,
                           filter->weights + (size_t)row * filter->taps, phase - (float)row };
}

static inline simd_float weights_at(const struct lowpass *filter, struct place place, size_t tap)
{
    simd_float low = lanes_load(place.row + tap);

    return low + place.blend * (lanes_load(place.row + filter->taps + tap) - low);
}

static inline float clamp_offset(float offset)
{
    return offset > -1 ? (offset < 1.999F ? offset : 1.999F) : -1;
}

static inline float offset_by_line(const double *times, size_t before, double time)
{
    return clamp_offset((float)(time - times[before]) / (float)(times[before + 1] - times[before]));
}

/* How many samples later than `time` the filtered times are. */
static inline float lateness(const struct lowpass *filter, struct place place, const double *times,
                             size_t before, double time)
{
    simd_float late = { 0 };

    for (size_t tap = 0; tap < filter->taps; tap += SIMD_LANES) {
        simd_double at;

        memcpy(&at, times + place.first + tap, sizeof at);
        late += weights_at(filter, place, tap) * __builtin_convertvector(at - time, simd_float);
    }
    return lanes_total(late) * (5 / (float)(times[before + 3] - times[before - 2]));
}

/* Short loops, each over all the points, let the processor overlap their long chains. */
static void find_places(const struct lowpass *filter, const struct lowpass_job *job,
                        struct place *places)
{
    float offsets[LOWPASS_MAX_POINTS];

    for (size_t i = 0; i < job->count; i++)
        offsets[i] = offset_by_line(job->times, job->before[i], job->first + (int)i);
    for (size_t i = 0; i < job->count; i++)
        places[i] = place_at(filter, job->before[i], offsets[i]);
    for (size_t i = 0; i < job->count; i++)
        offsets[i] -= lateness(filter, places[i], job->times, job->before[i], job->first + (int)i);
    for (size_t i = 0; i < job->count; i++)
        places[i] = place_at(filter, job->before[i], clamp_offset(offsets[i]));
}

/* Up to three signals share the work on the weights. Starting from a nearby sample keeps a constant
 * signal exactly constant. */
static inline void filter_three(const struct lowpass *filter, struct place place, size_t before,
                                const float *const in[3], float *const out[3], size_t point)
{
    simd_float sums[3] = { 0 };

    for (size_t tap = 0; tap < filter->taps; tap += SIMD_LANES) {
        simd_float weights = weights_at(filter, place, tap);

#pragma GCC unroll 3
        for (size_t i = 0; i < 3; i++)
            sums[i] += weights * (lanes_load(in[i] + place.first + tap) - in[i][before]);
    }
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++)
        out[i][point] = in[i][before] + lanes_total(sums[i]);
}

void SIMD_VARIANT(lowpass_apply)(const struct lowpass *filter, const struct lowpass_job *job)
{
    struct place places[LOWPASS_MAX_POINTS];
    size_t first = series_extend(job->out, job->count);

    find_places(filter, job, places);
    for (size_t signal = 0, last = job->in->signals - 1; signal <= last; signal += 3) {
        const float *in[3];
        float *out[3];

        for (size_t i = 0; i < 3; i++) {
            in[i] = series_at(job->in, signal + i < last ? signal + i : last, 0);
            out[i] = series_at(job->out, signal + i < last ? signal + i : last, first);
        }
        for (size_t i = 0; i < job->count; i++)
            filter_three(filter, places[i], job->before[i], in, out, i);
    }
}
