/* The usual numbers of a sensor's file, such as -0.9856 or 1767258000.02, a column at a time. This
 * is the inner loop of reading a recording; number_parse reads every other form. */
#pragma once

#include "base/simd.h"
#include "text/csv_reader.h"

enum {
    SHORT_DECIMALS = 256,
    SHORT_DECIMAL_MARGIN = 16, /* this many bytes before each cell are read, and must be there */
};

/* A number is digits / divisor. Both are exact, so the quotient is the nearest double. */
struct short_decimals {
    _Alignas(4 * SIMD_MAX_LANES) double digits[SHORT_DECIMALS];
    double divisors[SHORT_DECIMALS];
    double quotients[SHORT_DECIMALS]; /* NaN unless it has up to 15 characters and 7 decimals */
};

typedef void short_decimal_reader(const struct csv_row *rows, size_t count, size_t column,
                                  char mark, struct short_decimals *out);

SIMD_DECLARE(short_decimal_reader, short_decimals_read);
