/* Arithmetic on vectors, for *.simd.c files. Except in lanes_total, no lane affects another. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "base/simd.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

#if SIMD_LANES == 16
#define LANES_INTRINSIC(name) _mm512_##name##_ps
#define LANES_QUADS(each) each(0), each(4), each(8), each(12)
#elif SIMD_LANES == 8
#define LANES_INTRINSIC(name) _mm256_##name##_ps
#define LANES_QUADS(each) each(0), each(4)
#else
#define LANES_INTRINSIC(name) _mm_##name##_ps
#define LANES_QUADS(each) each(0)
#endif

typedef double simd_double __attribute__((vector_size(8 * SIMD_LANES)));

struct lanes_complex {
    simd_float re, im;
};

static inline simd_float lanes_of(float value)
{
    return value - (simd_float){ 0 };
}

static inline simd_float lanes_load(const float *values)
{
    simd_float loaded;

    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

/* `condition` comes from a comparison. */
static inline simd_float lanes_if(simd_int condition, simd_float then, simd_float otherwise)
{
    return (simd_float)((condition & (simd_int)then) | (~condition & (simd_int)otherwise));
}

static inline simd_float lanes_abs(simd_float x)
{
    return (simd_float)((simd_int)x & INT32_MAX);
}

#if defined(__x86_64__)
#define lanes_min LANES_INTRINSIC(min)
#define lanes_max LANES_INTRINSIC(max)
#define lanes_sqrt LANES_INTRINSIC(sqrt)
#else
static inline simd_float lanes_min(simd_float a, simd_float b)
{
    return lanes_if(a < b, a, b);
}

static inline simd_float lanes_max(simd_float a, simd_float b)
{
    return lanes_if(a > b, a, b);
}

static inline simd_float lanes_sqrt(simd_float x)
{
    return (simd_float){ sqrtf(x[0]), sqrtf(x[1]), sqrtf(x[2]), sqrtf(x[3]) };
}
#endif

static inline float lanes_total(simd_float x)
{
#if SIMD_LANES == 16
    return _mm512_reduce_add_ps(x);
#elif SIMD_LANES == 8
    __m128 half = _mm256_castps256_ps128(x) + _mm256_extractf128_ps(x, 1);

    half += _mm_movehl_ps(half, half);
    return half[0] + half[1];
#else
    return (x[0] + x[2]) + (x[1] + x[3]);
#endif
}

/* 1 / x for a sum that may be 0, whose terms' shares are then 0. */
static inline simd_float lanes_inverse(simd_float x)
{
    return 1 / lanes_max(x, lanes_of(1e-30F));
}

/* The natural logarithm, within 2e-6. Of 0 it is finite. */
static inline simd_float lanes_log(simd_float x)
{
    const int32_t root_half = 0x3f3504f3;
    simd_int exponent = ((simd_int)x - root_half) >> 23;
    simd_float mantissa = (simd_float)((simd_int)x - exponent * (1 << 23));
    simd_float r = (mantissa - 1) / (mantissa + 1), r2 = r * r;

    return __builtin_convertvector(exponent, simd_float) * (float)M_LN2 +
           r * (2 + r2 * (0.66655F + r2 * 0.41202F));
}

static inline simd_float lanes_log10(simd_float x)
{
    return lanes_log(x) * (float)M_LOG10E;
}

static inline simd_float lanes_sum(const simd_float *values, size_t count)
{
    simd_float even = { 0 }, odd = count % 2 ? values[count - 1] : even;

    for (size_t i = 0; i + 1 < count; i += 2) {
        even += values[i];
        odd += values[i + 1];
    }
    return even + odd;
}

/* Subtracts the mean and returns it. The mean of what a first estimate leaves keeps a nearly flat
 * signal precise, and makes a flat one exactly 0. */
static inline simd_float lanes_centre(simd_float *values, size_t count)
{
    simd_float estimate = lanes_sum(values, count) / (float)count;

    for (size_t i = 0; i < count; i++)
        values[i] -= estimate;

    simd_float rest = lanes_sum(values, count) / (float)count;

    for (size_t i = 0; i < count; i++)
        values[i] -= rest;
    return estimate + rest;
}

/* Of the weights' shares of their total, from 0 to 1. */
static inline simd_float lanes_entropy(const simd_float *weights, size_t count, simd_float total)
{
    simd_float scale = lanes_inverse(total), sum = { 0 };

    for (size_t i = 0; i < count; i++)
        sum -= weights[i] * scale * lanes_log(weights[i] * scale);
    return lanes_max(sum, lanes_of(0)) / logf((float)count);
}

struct lanes_peak {
    simd_float value, index;
};

/* The first of the largest values, none of them negative. Those equal but for rounding tie. */
static inline struct lanes_peak lanes_peak(const simd_float *values, size_t count)
{
    struct lanes_peak peak = { 0 };

    for (size_t i = 0; i < count; i++)
        peak.value = lanes_max(peak.value, values[i]);
    for (int i = (int)count - 1; i >= 0; i--)
        peak.index =
            lanes_if(values[i] >= peak.value * (1 - 4e-6F), lanes_of((float)i), peak.index);
    return peak;
}

static inline struct lanes_complex lanes_plus(struct lanes_complex a, struct lanes_complex b)
{
    return (struct lanes_complex){ a.re + b.re, a.im + b.im };
}

static inline struct lanes_complex lanes_times(struct lanes_complex a, struct lanes_complex b)
{
    return (struct lanes_complex){ a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re };
}

static inline struct lanes_complex lanes_scaled(struct lanes_complex a, simd_float factor)
{
    return (struct lanes_complex){ a.re * factor, a.im * factor };
}

static inline struct lanes_complex lanes_conjugate(struct lanes_complex a)
{
    return (struct lanes_complex){ a.re, -a.im };
}

static inline simd_float lanes_power(struct lanes_complex a)
{
    return a.re * a.re + a.im * a.im;
}

/* Shuffles within groups of four lanes, which every instruction set does in one step. */
#define LANES_ZIP_LOW(at) (at), (at) + SIMD_LANES, (at) + 1, (at) + 1 + SIMD_LANES
#define LANES_ZIP_HIGH(at) LANES_ZIP_LOW((at) + 2)
#define LANES_EVENS(at) (at), (at) + 2, (at) + SIMD_LANES, (at) + 2 + SIMD_LANES
#define LANES_ODDS(at) LANES_EVENS((at) + 1)
#define LANES_SWAP_PAIRS(at) (at) + 1, (at), (at) + 3, (at) + 2
#define lanes_shuffle(a, b, pattern) __builtin_shufflevector(a, b, LANES_QUADS(pattern))

/* out[i] gets the ith value of each lane's span. */
static inline void lanes_gather(simd_float *out, const float *const *spans, size_t length)
{
    typedef float quad __attribute__((vector_size(16), aligned(4), may_alias));
    size_t i = 0;

    for (; i + 4 <= length; i += 4) {
        simd_float rows[4];

#pragma GCC unroll 4
        for (size_t k = 0; k < 4; k++) {
#define LANES_QUAD(lane) (*(const quad *)(spans[(lane) + k] + i))
#if SIMD_LANES == 4
            rows[k] = LANES_QUAD(0);
#elif SIMD_LANES == 8
            rows[k] = _mm256_set_m128(LANES_QUAD(4), LANES_QUAD(0));
#else
            rows[k] = _mm512_insertf32x8(
                _mm512_castps256_ps512(_mm256_set_m128(LANES_QUAD(4), LANES_QUAD(0))),
                _mm256_set_m128(LANES_QUAD(12), LANES_QUAD(8)), 1);
#endif
        }

        simd_float a = lanes_shuffle(rows[0], rows[2], LANES_ZIP_LOW);
        simd_float b = lanes_shuffle(rows[1], rows[3], LANES_ZIP_LOW);
        simd_float c = lanes_shuffle(rows[0], rows[2], LANES_ZIP_HIGH);
        simd_float d = lanes_shuffle(rows[1], rows[3], LANES_ZIP_HIGH);

        out[i] = lanes_shuffle(a, b, LANES_ZIP_LOW);
        out[i + 1] = lanes_shuffle(a, b, LANES_ZIP_HIGH);
        out[i + 2] = lanes_shuffle(c, d, LANES_ZIP_LOW);
        out[i + 3] = lanes_shuffle(c, d, LANES_ZIP_HIGH);
    }
    for (; i < length; i++)
        for (size_t lane = 0; lane < SIMD_LANES; lane++)
            out[i][lane] = spans[lane][i];
}
