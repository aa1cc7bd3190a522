#include "learn/vectors.h"

#include <math.h>

#include "learn/cuts.h"

/* x log2(x), and 0 at 0, to a float's precision. */
VECTOR_INLINE simd_float times_log(simd_float x)
{
    const int32_t root_half = 0x3f3504f3;
    simd_int exponent = ((simd_int)x - root_half) >> 23;
    simd_float near_one = (simd_float)((simd_int)x - exponent * (1 << 23));
    simd_float z = (near_one - 1) / (near_one + 1), zz = z * z;
    simd_float series = z * (1 + zz * (1.0F / 3 + zz * (1.0F / 5 + zz * (1.0F / 7))));

    return x * (__builtin_convertvector(exponent, simd_float) + (float)(2 * M_LOG2E) * series);
}

VECTOR_INLINE simd_float rows_of(const struct cuts *cuts, simd_int weight)
{
    return __builtin_convertvector(weight, simd_float) * cuts->scale;
}

/* Infinity for a cut that is not allowed. */
VECTOR_INLINE simd_float score(const struct cuts *cuts, size_t first, simd_int wanted)
{
    simd_int left_weight = { 0 }, right_weight = { 0 };
    simd_float left_sum = { 0 }, right_sum = { 0 };

    for (size_t c = 0; c < cuts->class_count; c++) {
        simd_int part;

        memcpy(&part, cuts->lefts + c * CUTS_STRIDE + first, sizeof part);
        part &= wanted;

        simd_float left = rows_of(cuts, part), right = rows_of(cuts, cuts->totals[c] - part);

        left_weight += part;
        right_weight += cuts->totals[c] - part;
        left_sum += times_log(left);
        right_sum += times_log(right);
    }

    simd_float left = rows_of(cuts, left_weight), right = rows_of(cuts, right_weight);
    simd_float bits = (times_log(left) - left_sum) + (times_log(right) - right_sum);

    return vector_choose((left_weight >= cuts->least) & (right_weight >= cuts->least), bits,
                         (simd_float){ 0 } + INFINITY);
}

struct best_cut SIMD_VARIANT(find_best_cut)(const struct cuts *cuts)
{
    static const int32_t lanes[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };
    simd_float least = (simd_float){ 0 } + INFINITY;
    simd_int indices, where = { 0 }, allowed = { 0 };

    memcpy(&indices, lanes, sizeof indices);
    for (size_t first = 0; first < cuts->count; first += SIMD_LANES, indices += SIMD_LANES) {
        simd_int wanted = indices < (int32_t)cuts->count;
        simd_float bits = score(cuts, first, wanted);
        simd_int better = bits < least;

        allowed -= bits < INFINITY;
        least = vector_choose(better, bits, least);
        where = (better & indices) | (~better & where);
    }

    /* Floats that are not negative sort as whole numbers do, and those reduce as vectors. */
    simd_int order = (simd_int)least & (least > 0);
    int32_t best = INT32_MAX, index = INT32_MAX, count = 0;

    for (int lane = 0; lane < SIMD_LANES; lane++) {
        best = order[lane] < best ? order[lane] : best;
        count += allowed[lane];
    }
    where |= (order != best) & INT32_MAX;
    for (int lane = 0; lane < SIMD_LANES; lane++)
        index = where[lane] < index ? where[lane] : index;

    struct best_cut result = { .index = (size_t)index, .allowed = (size_t)count };

    memcpy(&result.bits, &best, sizeof best);
    return result;
}
