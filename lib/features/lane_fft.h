/* Vectors into and out of a transform, for *.simd.c files. Put every point, run, then get. */
#pragma once

#include "features/workspace.h"
#include "signal/lanes.h"

/* FFTW wants each real part beside its imaginary part. */
static inline void fft_put(const struct fft *fft, size_t index, struct lanes_complex value)
{
    simd_float *pair = (simd_float *)(void *)fft->in + 2 * index;

    pair[0] = lanes_shuffle(value.re, value.im, LANES_ZIP_LOW);
    pair[1] = lanes_shuffle(value.re, value.im, LANES_ZIP_HIGH);
}

static inline void fft_put_real(const struct fft *fft, size_t index, simd_float value)
{
    fft_put(fft, index, (struct lanes_complex){ .re = value });
}

static inline void fft_put_zeros(const struct fft *fft, size_t from)
{
    memset((simd_float *)(void *)fft->in + 2 * from, 0,
           (fft->size - from) * 2 * sizeof(simd_float));
}

static inline void fft_run(const struct fft *fft)
{
    fftwf_execute(fft->plan);
}

static inline struct lanes_complex fft_get(const struct fft *fft, size_t index)
{
    const simd_float *pair = (const simd_float *)(const void *)fft->out + 2 * index;

    return (struct lanes_complex){ lanes_shuffle(pair[0], pair[1], LANES_EVENS),
                                   lanes_shuffle(pair[0], pair[1], LANES_ODDS) };
}

/* The forward transform read backwards is the inverse one, times the size. */
static inline struct lanes_complex fft_get_inverse(const struct fft *fft, size_t index)
{
    return fft_get(fft, index ? fft->size - index : 0);
}

/* How many bins, from bin 1, lie at or below both this frequency and half the rate. */
static inline size_t bins_up_to(double hz, size_t size, double rate)
{
    return MIN((size_t)(hz * (double)size / rate + 1e-9), size / 2);
}
