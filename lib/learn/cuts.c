#include "learn/cuts.h"

#include <math.h>

double bits_of(const int32_t *totals, size_t class_count, double scale)
{
    double rows = 0, sum = 0;

    for (size_t c = 0; c < class_count; c++) {
        double part = totals[c] * scale;

        rows += part;
        sum += part > 0 ? part * log2(part) : 0;
    }
    return rows * log2(rows) - sum;
}
