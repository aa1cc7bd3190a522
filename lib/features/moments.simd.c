#include "features/moments.h"

#include <float.h>

#include "features/paper.h"

enum { BINS = 16, EDGES_AT_ONCE = 5 };

/* The least float in the bin. Quantised readings often fall on an edge, so it must be exact. */
static simd_float bin_edge(simd_float low, simd_float high, size_t bin)
{
    simd_double from = __builtin_convertvector(low, simd_double);
    simd_double edge =
        from + (__builtin_convertvector(high, simd_double) - from) * ((double)bin / BINS);
    simd_float nearest = __builtin_convertvector(edge, simd_float);
    simd_double shortfall = edge - __builtin_convertvector(nearest, simd_double);
    simd_int next_up = (simd_int)nearest + (((simd_int)nearest >> 31) | 1);

    return lanes_if(__builtin_convertvector(shortfall, simd_float) > 0, (simd_float)next_up,
                    nearest);
}

static simd_float histogram_entropy(const simd_float *x, size_t length, simd_float low,
                                    simd_float high)
{
    simd_float counts[BINS] = { lanes_of((float)length) };

    for (size_t bin = 1; bin < BINS; bin += EDGES_AT_ONCE) {
        simd_float edges[EDGES_AT_ONCE];
        simd_int reached[EDGES_AT_ONCE] = { 0 };

        for (size_t k = 0; k < EDGES_AT_ONCE; k++)
            edges[k] = bin_edge(low, high, bin + k);
        for (size_t i = 0; i < length; i++)
#pragma GCC unroll 8
            for (size_t k = 0; k < EDGES_AT_ONCE; k++)
                reached[k] -= x[i] >= edges[k];
        for (size_t k = 0; k < EDGES_AT_ONCE; k++) {
            counts[bin + k] = __builtin_convertvector(reached[k], simd_float);
            counts[bin + k - 1] -= counts[bin + k];
        }
    }
    return lanes_entropy(counts, BINS, lanes_of((float)length));
}

/* A power of two that brings values far from the ends of a float's range. */
static simd_float safe_scale(simd_float magnitude)
{
    return lanes_if(magnitude > 0x1p50F, lanes_of(0x1p-76F),
                    lanes_if(magnitude < 0x1p-25F, lanes_of(0x1p75F), lanes_of(1)));
}

simd_float SIMD_VARIANT(moments_compute)(simd_float *x, size_t length, simd_float *out)
{
    simd_float low = x[0], high = x[0], squares = { 0 }, cubes = { 0 }, fourths = { 0 };

    for (size_t i = 1; i < length; i++) {
        low = lanes_min(low, x[i]);
        high = lanes_max(high, x[i]);
    }

    simd_float scale = safe_scale(lanes_max(high, -low));

    for (size_t i = 0; i < length; i++)
        x[i] *= scale;
    out[PAPER_MAX] = high;
    out[PAPER_MIN] = low;
    out[PAPER_P2P] = lanes_min(high - low, lanes_of(FLT_MAX));
    out[PAPER_ENTROPY] = histogram_entropy(x, length, low * scale, high * scale);
    out[PAPER_MEAN] = lanes_centre(x, length) / scale;
    for (size_t i = 0; i < length; i++)
        squares += x[i] * x[i];

    simd_float deviation = lanes_sqrt(squares / (float)length);
    simd_float to_score = lanes_if(high == low, lanes_of(0), 1 / deviation);

    for (size_t i = 0; i < length; i++) {
        simd_float score = x[i] *= to_score, square = score * score;

        cubes += square * score;
        fourths += square * square;
    }
    deviation /= scale;
    out[PAPER_VAR] = deviation * deviation;
    out[PAPER_SKEW] = cubes / (float)length;
    out[PAPER_KURT] = fourths / (float)length - 3;
    return deviation;
}
