/* Puts one unbroken run of samples on an even grid that starts at its first sample. The output does
 * not depend on how the input was divided between calls. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/owned.h"
#include "signal/series.h"

struct resampler;

struct resampler *resampler_new(size_t signals, double rate);
void resampler_free(struct resampler *self);
DEFINE_OWNED(resampler, resampler_free)

/* Forgets the run, for a new one whose first sample is at `origin`. */
void resampler_start(struct resampler *self, int64_t origin);

/* Adds the first `count` samples of `in`, whose times rise. A straight line stands in for the
 * `missing` samples between the last one added and these. */
void resampler_push(struct resampler *self, const int64_t *times, const struct series *in,
                    size_t count, size_t missing);

/* Appends some of the points that the samples so far settle; false if there were none. With `last`,
 * the run has ended one period after its last sample. */
bool resampler_pull(struct resampler *self, struct series *out, bool last);
