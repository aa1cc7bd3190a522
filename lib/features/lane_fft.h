/* A forward Fourier transform in each lane, for *.simd.c files. Put every point, run, then get. */
#pragma once

#include "features/workspace.h"
#include "signal/lanes.h"

enum { FFT_MAX_PASSES = 5 };

struct fft {
    size_t size;
    simd_float *points; /* two vectors each */
    simd_float *bins;
    size_t pass_count;
    fftwf_plan passes[FFT_MAX_PASSES];
    float (*twiddles[FFT_MAX_PASSES - 1])[2]; /* for each point, after each pass but the last */
    float (*half_turns)[2];
};

#define fft_plan SIMD_VARIANT(fft_plan)
#define fft_run SIMD_VARIANT(fft_run)

struct fft fft_plan(struct workspace *workspace, size_t size);
void fft_run(const struct fft *fft);

/* FFTW wants each real part beside its imaginary part. */
static inline void fft_put(const struct fft *fft, size_t index, struct lanes_complex value)
{
    simd_float *pair = fft->points + 2 * index;

    pair[0] = lanes_shuffle(value.re, value.im, LANES_ZIP_LOW);
    pair[1] = lanes_shuffle(value.re, value.im, LANES_ZIP_HIGH);
}

static inline void fft_put_real(const struct fft *fft, size_t index, simd_float value)
{
    fft_put(fft, index, (struct lanes_complex){ .re = value });
}

static inline void fft_put_zeros(const struct fft *fft, size_t from)
{
    memset(fft->points + 2 * from, 0, (fft->size - from) * 2 * sizeof(simd_float));
}

static inline struct lanes_complex fft_get(const struct fft *fft, size_t index)
{
    const simd_float *pair = fft->bins + 2 * index;

    return (struct lanes_complex){ lanes_shuffle(pair[0], pair[1], LANES_EVENS),
                                   lanes_shuffle(pair[0], pair[1], LANES_ODDS) };
}

/* The forward transform read backwards is the inverse one, times the size. */
static inline struct lanes_complex fft_get_inverse(const struct fft *fft, size_t index)
{
    return fft_get(fft, index ? fft->size - index : 0);
}

/* exp(-i pi index / size): points multiplied by it give the bins half a step higher. */
static inline struct lanes_complex fft_half_turn(const struct fft *fft, size_t index)
{
    return (struct lanes_complex){ lanes_of(fft->half_turns[index][0]),
                                   lanes_of(fft->half_turns[index][1]) };
}

struct fft_pair {
    struct lanes_complex first, second;
};

/* Twice the bins of two real signals that were put as one's real and imaginary parts, from its bins
 * at a frequency and at the opposite one. */
static inline struct fft_pair fft_separate(struct lanes_complex bin, struct lanes_complex opposite)
{
    return (struct fft_pair){ { bin.re + opposite.re, bin.im - opposite.im },
                              { bin.im + opposite.im, opposite.re - bin.re } };
}

/* How many bins, from bin 1, lie at or below both this frequency and half the rate. */
static inline size_t bins_up_to(double hz, size_t size, double rate)
{
    return MIN((size_t)(hz * (double)size / rate + 1e-9), size / 2);
}
