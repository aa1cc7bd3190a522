/* Scores many ways of cutting some weighted rows in two. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/simd.h"
#include "learn/bins.h"

/* Every bin and the missing one, and room to read a vector past them. */
#define CUTS_STRIDE (MAX_BINS + 1 + SIMD_MAX_LANES)

struct cuts {
    const int32_t *lefts; /* [class * CUTS_STRIDE + cut]: the weight on the left */
    size_t count;
    const int32_t *totals; /* by class, on both sides */
    size_t class_count;
    int32_t least; /* a cut must leave this weight on each side */
    float scale;   /* from weight to rows */
};

struct best_cut {
    size_t index;
    size_t allowed; /* how many cuts left enough weight; if none, `bits` is infinite */
    float bits;     /* the entropy of the classes on each side, times its rows */
};

/* The first of the cuts that leave the fewest bits. */
typedef struct best_cut cuts_kernel(const struct cuts *cuts);
SIMD_DECLARE(cuts_kernel, find_best_cut);

/* The same measure for rows that are not cut. */
double bits_of(const int32_t *totals, size_t class_count, double scale);
