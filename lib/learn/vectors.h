/* What the learners' vector code shares. Only NAME.simd.c files include it, and before all else. */
#pragma once

/* Learning magnifies a difference in the last digit into another model. Without fused
 * multiply-adds every instruction set gives the same bits. */
#ifndef __clang__
#pragma GCC optimize("fp-contract=off", "no-math-errno")
#endif

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "base/simd.h"

#define VECTOR_INLINE static inline __attribute__((always_inline))

VECTOR_INLINE simd_float vector_load(const float *values)
{
    simd_float vector;

    memcpy(&vector, values, sizeof vector);
    return vector;
}

VECTOR_INLINE void vector_store(float *values, simd_float vector)
{
    memcpy(values, &vector, sizeof vector);
}

VECTOR_INLINE simd_float vector_choose(simd_int mask, simd_float yes, simd_float no)
{
    return (simd_float)((mask & (simd_int)yes) | (~mask & (simd_int)no));
}

/* A weighted sum of some lines of a matrix. */
struct line_sum {
    const float *lines, *weights;
    const uint32_t *chosen; /* NULL for the first `count` lines */
    size_t count, stride, weight_step;
    bool squared_distance; /* sum (line - weight)^2 instead */
};

VECTOR_INLINE void sum_strip(struct line_sum sum, size_t at, int vectors, float *out)
{
    simd_float total[4] = { 0 };

    for (size_t k = 0; k < sum.count; k++) {
        const float *line = sum.lines + (sum.chosen ? sum.chosen[k] : k) * sum.stride + at;
        float weight = sum.weights[k * sum.weight_step];

#pragma GCC unroll 4
        for (int v = 0; v < vectors; v++) {
            simd_float x = vector_load(line + v * SIMD_LANES);

            total[v] += sum.squared_distance ? (x - weight) * (x - weight) : x * weight;
        }
    }
#pragma GCC unroll 4
    for (int v = 0; v < vectors; v++)
        vector_store(out + at + v * SIMD_LANES, total[v]);
}

/* Writes `stride` values, which is a multiple of SIMD_MAX_LANES. */
VECTOR_INLINE void sum_lines(struct line_sum sum, float *out)
{
    size_t at = 0;

    for (; at + 4 * SIMD_LANES <= sum.stride; at += 4 * SIMD_LANES)
        sum_strip(sum, at, 4, out);
    for (; at < sum.stride; at += SIMD_LANES)
        sum_strip(sum, at, 1, out);
}
