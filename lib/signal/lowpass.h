/* The resampler's filters: Kaiser-windowed sincs, tabulated at several phases. */
#pragma once

#include <stddef.h>

#include "signal/series.h"

/* Samples on each side, at the slower of the two rates. */
#define LOWPASS_REACH 12

/* Level 0 interpolates and returns a sample itself at phase 0. Each further level is for a source
 * a semitone faster, and also removes what the output's rate cannot hold. */
#define LOWPASS_LEVELS 192

struct lowpass {
    double least_step, most_step; /* of the sources that it suits, in output periods */
    size_t behind, ahead;         /* it reads from sample i - behind to sample i + ahead */
    size_t taps, phases;
    float *weights; /* phases + 1 rows of taps */
};

size_t lowpass_level(double step);
struct lowpass lowpass_new(size_t level);
void lowpass_clear(struct lowpass *lowpass);

/* Points at the times `first`, `first` + 1 and so on, each at or after the sample `before[i]`. */
struct lowpass_job {
    const struct series *in;
    const double *times; /* of `in`, in output periods */
    const size_t *before;
    double first;
    size_t count;
    struct series *out; /* which gets `count` more */
};

#define LOWPASS_MAX_POINTS 256

typedef void lowpass_kernel(const struct lowpass *lowpass, const struct lowpass_job *job);
