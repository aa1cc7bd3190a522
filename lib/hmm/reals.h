/* Vectors of doubles, and rows made of them, for lattice.simd.c. */
#pragma once

#include <glib.h>
#include <math.h>

#include "base/simd.h"

/* Wider vectors would mostly hold padding. */
#define LANES (SIMD_LANES > 4 ? 4 : 2)
#define INLINE static inline __attribute__((always_inline))

typedef double reals __attribute__((vector_size(8 * LANES)));
typedef double unaligned_reals __attribute__((vector_size(8 * LANES), aligned(8), may_alias));
typedef int64_t masks __attribute__((vector_size(8 * LANES)));

#define AT(row) (*(unaligned_reals *)(row))

INLINE reals spread(double value)
{
    return value - (reals){ 0 };
}

/* One lane's value in the first `wanted` lanes. Two lie in one half, where moving them is quicker.
 */
INLINE reals spread_lane(reals values, size_t lane, size_t wanted)
{
#if LANES == 4
    if (wanted == 2)
        return lane ? __builtin_shufflevector(values, values, 1, 1, 3, 3)
                    : __builtin_shufflevector(values, values, 0, 0, 2, 2);
#endif
    return spread(values[lane]);
}

INLINE reals larger(reals a, reals b)
{
#if defined(__AVX2__)
    return __builtin_ia32_maxpd256(a, b);
#else
    masks first = a > b;

    return (reals)(((masks)a & first) | ((masks)b & ~first));
#endif
}

INLINE double largest_lane(reals values)
{
#if LANES == 4
    values = larger(values, __builtin_shufflevector(values, values, 2, 3, 0, 1));
#endif
    return values[0] > values[1] ? values[0] : values[1];
}

INLINE double largest(const double *row, size_t stride)
{
    reals best = AT(row);

    for (size_t i = LANES; i < stride; i += LANES)
        best = larger(best, AT(row + i));
    return largest_lane(best);
}

INLINE double sum_of(const double *row, size_t stride)
{
    reals sums = AT(row);
    double sum = 0;

    for (size_t i = LANES; i < stride; i += LANES)
        sums += AT(row + i);
#pragma GCC unroll 4
    for (size_t lane = 0; lane < LANES; lane++)
        sum += sums[lane];
    return sum;
}

INLINE void scale(double *row, size_t stride, double factor)
{
    for (size_t i = 0; i < stride; i += LANES)
        AT(row + i) *= factor;
}

/* exp(x) for x <= 0, to 1e-14 of itself, and 0 below 1e-200. Adding `rounder` leaves the nearest
 * power of two in the low bits; the Taylor series covers what remains. */
INLINE reals exponential(reals x)
{
    static const double inverse_factorials[] = { 1. / 3628800, 1. / 362880, 1. / 40320, 1. / 5040,
                                                 1. / 720,     1. / 120,    1. / 24,    1. / 6,
                                                 1. / 2,       1,           1 };
    const double rounder = 0x1.8p52 + 1023;
    masks kept = x > -460;
    reals safe = (reals)((masks)x & kept), rounded = safe * M_LOG2E + rounder;
    reals rest = safe - (rounded - rounder) * M_LN2, series = spread(1. / 39916800);

#pragma GCC unroll 11
    for (size_t i = 0; i < G_N_ELEMENTS(inverse_factorials); i++)
        series = series * rest + inverse_factorials[i];
    return (reals)((masks)(series * (reals)(((masks)rounded & 0x7ff) << 52)) & kept);
}
