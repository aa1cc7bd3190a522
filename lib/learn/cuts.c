#include "learn/cuts.h"

#include <math.h>

double impurity_of(const int32_t *totals, size_t class_count, double scale, bool entropy)
{
    double rows = 0, sum = 0;

    for (size_t c = 0; c < class_count; c++) {
        double part = totals[c] * scale;

        rows += part;
        sum += part * (entropy && part > 0 ? log2(part) : part);
    }
    return entropy ? rows * log2(rows) - sum : rows - sum / rows;
}
