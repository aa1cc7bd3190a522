/* Filters as if the samples were evenly spaced, at the place where the same filter, run over their
 * times, gives the time that is wanted. That cancels uneven spacing to first order. */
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

static inline float find_offset(const struct lowpass *filter, const double *times, size_t before,
                                double time)
{
    float guess =
        clamp_offset((float)(time - times[before]) / (float)(times[before + 1] - times[before]));
    float step = (float)(times[before + 3] - times[before - 2]) / 5;
    struct place place = place_at(filter, before, guess);
    simd_float late = { 0 };

    for (size_t tap = 0; tap < filter->taps; tap += SIMD_LANES) {
        simd_double at;

        memcpy(&at, times + place.first + tap, sizeof at);
        late += weights_at(filter, place, tap) * __builtin_convertvector(at - time, simd_float);
    }
    return clamp_offset(guess - lanes_total(late) / step);
}

/* Working from a nearby sample keeps a constant signal exactly constant. */
static inline float filter_at(const struct lowpass *filter, struct place place, const float *values,
                              float nearby)
{
    simd_float sum = { 0 };

    for (size_t tap = 0; tap < filter->taps; tap += SIMD_LANES)
        sum += weights_at(filter, place, tap) * (lanes_load(values + place.first + tap) - nearby);
    return nearby + lanes_total(sum);
}

void SIMD_VARIANT(lowpass_apply)(const struct lowpass *filter, const struct lowpass_job *job)
{
    float offsets[LOWPASS_MAX_POINTS];
    struct place places[LOWPASS_MAX_POINTS];
    size_t first = series_extend(job->out, job->count);

    for (size_t i = 0; i < job->count; i++)
        offsets[i] = find_offset(filter, job->times, job->before[i], job->first + (int)i);
    for (size_t i = 0; i < job->count; i++)
        places[i] = place_at(filter, job->before[i], offsets[i]);
    for (size_t signal = 0; signal < job->in->signals; signal++) {
        const float *values = series_at(job->in, signal, 0);
        float *out = series_at(job->out, signal, first);

        for (size_t i = 0; i < job->count; i++)
            out[i] = filter_at(filter, places[i], values, values[job->before[i]]);
    }
}
