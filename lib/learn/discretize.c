#include "learn/discretize.h"

#include <math.h>

#include "learn/cuts.h"

struct interval {
    double rows, classes, bits;
};

static struct interval measure(const int32_t *totals, size_t class_count)
{
    struct interval interval = { .bits = bits_of(totals, class_count, 1) };

    for (size_t c = 0; c < class_count; c++) {
        interval.rows += totals[c];
        interval.classes += totals[c] > 0;
    }
    return interval;
}

static bool cut_pays(const struct cuts *cuts, struct best_cut best)
{
    int32_t sides[2][DATASET_MAX_CLASSES];
    struct interval whole = measure(cuts->totals, cuts->class_count);
    double cost = log2((double)best.allowed) + log2(pow(3, whole.classes) - 2) -
                  whole.classes * whole.bits / whole.rows;

    for (size_t c = 0; c < cuts->class_count; c++) {
        sides[0][c] = cuts->lefts[c * CUTS_STRIDE + best.index];
        sides[1][c] = cuts->totals[c] - sides[0][c];
    }
    for (int i = 0; i < 2; i++) {
        struct interval side = measure(sides[i], cuts->class_count);

        cost += side.classes * side.bits / side.rows;
    }
    return whole.classes > 1 && whole.bits - best.bits > cost;
}

/* Where the bins from `first` up to `end` should be cut: the right side's first bin, or `end`. */
static size_t find_cut(const int32_t *counts, size_t first, size_t end, size_t class_count,
                       int32_t *lefts)
{
    int32_t totals[DATASET_MAX_CLASSES];
    struct cuts cuts = { lefts, end - first, totals, class_count, 1, .scale = 1 };

    for (size_t c = 0; c < class_count; c++) {
        totals[c] = 0;
        for (size_t bin = first; bin < end; bin++)
            lefts[c * CUTS_STRIDE + bin - first] = totals[c] += counts[c * CUTS_STRIDE + bin];
    }

    struct best_cut best = SIMD_CHOOSE(find_best_cut)(&cuts);

    return best.allowed && cut_pays(&cuts, best) ? first + best.index + 1 : end;
}

bool discretize(const struct binned_feature *feature, const uint8_t *classes, size_t rows,
                size_t class_count, float *cuts, size_t *cut_count)
{
    SCRATCH(scratch);
    int32_t *counts = pool_new(&scratch, int32_t, 2 * class_count * CUTS_STRIDE);
    size_t ends[MAX_BINS] = { feature->count }, open = 1; /* of intervals yet to be examined */

    if (!counts)
        return false;
    for (size_t i = 0; i < rows; i++)
        counts[classes[i] * CUTS_STRIDE + feature->codes[i]]++;
    *cut_count = 0;
    for (size_t first = 0; open > 0;) {
        size_t end = ends[open - 1];
        size_t cut = find_cut(counts, first, end, class_count, counts + class_count * CUTS_STRIDE);

        if (cut < end) {
            ends[open++] = cut;
        } else if (--open > 0) {
            cuts[(*cut_count)++] = bins_between(feature, end - 1, end, 0.5);
            first = end;
        }
    }
    return true;
}
