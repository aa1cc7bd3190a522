/* The spectra and autocorrelations of real signals that are padded to twice their length n, two at
 * a time, by transforms of size n. For *.simd.c files. */
#pragma once

#include "features/lane_fft.h"

/* Transforms for the even bins, or for the odd ones. */
static inline void padded_run(const struct fft *fft, simd_float *const signals[2], bool odd)
{
    const struct fft plan = *fft; /* a copy, which stores cannot alias */
    const simd_float *a = signals[0], *b = signals[1];

    for (size_t n = 0; n < plan.size; n++) {
        struct lanes_complex pair = { a[n], b[n] };

        fft_put(&plan, n, odd ? lanes_times(pair, fft_half_turn(&plan, n)) : pair);
    }
    fft_run(fft);
}

/* Twice each signal's bin, from 0 to n, which is even or odd as the last run was. */
static inline struct fft_pair padded_get(const struct fft *fft, size_t bin)
{
    return fft_separate(fft_get(fft, bin / 2), fft_get_inverse(fft, (bin + 1) / 2));
}

/* A filter's gain in power for each bin, in the forms that padded_correlate uses. */
struct padded_gain {
    float lag0, lag1;  /* in those lags */
    float own, folded; /* of bins k and n - k in point k */
};

struct correlation {
    simd_float energy; /* the filtered signal's sum of squares, plus the floor */
    simd_float *lags;  /* divided by that */
};

struct rebound {
    simd_float least, rise; /* the lowest value, and the largest rise from an earlier one */
    simd_float lag;         /* the first to reach that rise */
    simd_float height;      /* the value there */
};

#define padded_filter SIMD_VARIANT(padded_filter)
#define padded_correlate SIMD_VARIANT(padded_correlate)
#define rebound_find SIMD_VARIANT(rebound_find)

/* A fourth-order pass in power between two frequencies, as shares of half the rate. 0 and INFINITY
 * pass everything. */
struct padded_gain *padded_filter(struct workspace *workspace, size_t length, double low,
                                  double high);

/* From the powers of what padded_get gives, finds `count` lags, fewer than n. Each `lags` needs
 * room for one more. */
void padded_correlate(const struct fft *fft, const struct padded_gain *filter,
                      simd_float *const power[2], float floor, size_t count,
                      struct correlation out[2]);

struct rebound rebound_find(const simd_float *lags, size_t count);
