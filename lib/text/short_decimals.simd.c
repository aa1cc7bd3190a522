#include "text/short_decimals.h"

#include <string.h>

enum { WIDTH = SIMD_LANES / 2, MAX_CHARACTERS = 15 };

/* Each lane is eight characters, the first in its lowest byte. */
typedef uint64_t words __attribute__((vector_size(8 * WIDTH), may_alias));
typedef uint32_t halves __attribute__((vector_size(8 * WIDTH)));
typedef uint16_t quarters __attribute__((vector_size(8 * WIDTH)));
typedef double reals __attribute__((vector_size(8 * WIDTH), may_alias));

#define EACH_BYTE UINT64_C(0x0101010101010101)
#define SIGN_BIT (UINT64_C(1) << 63)

/* The work is cut into short passes, since one long chain of steps leaves the processor idle. */
struct cells {
    _Alignas(
        words) uint64_t text[SHORT_DECIMALS]; /* the last eight characters, then their digits */
    uint64_t lengths[SHORT_DECIMALS];         /* above the first character */
    uint64_t points[SHORT_DECIMALS];          /* a 1 in the decimal mark's byte */
    uint64_t flips[SHORT_DECIMALS];           /* the sign bit, or all bits for no number */
};

static words *vector_at(uint64_t *array, size_t at)
{
    return (words *)(array + at);
}

/* Digits become their values, and what lies before the last `count` characters becomes 0. */
static words keep_last(words text, words count)
{
    return (text ^ '0' * EACH_BYTE) & ~(UINT64_MAX >> 4 * count >> 4 * count);
}

/* The lowest bit of each byte that is no digit. */
static words others_in(words digits)
{
    return ((digits + 0x76 * EACH_BYTE) | digits) >> 7 & EACH_BYTE;
}

static reals value_of(words digits)
{
    const uint64_t two_to_52 = 0x4330000000000000;
    words pairs = (words)((quarters)digits * (10 << 8 | 1) >> 8);
    words fours = (words)((halves)pairs * (100 << 16 | 1) >> 16);

    return ((reals)((fours & UINT32_MAX) | two_to_52) - 0x1p52) * 1e4 +
           ((reals)(fours >> 32 | two_to_52) - 0x1p52);
}

/* The characters after any minus. */
static words count_of(words lengths)
{
    return (lengths >> 8) + (words)((lengths & 0xff) == '-');
}

static void remove_points(struct cells *cells, size_t at, char mark)
{
    words lengths = *vector_at(cells->lengths, at), count = count_of(lengths);
    words is_long = (words)((count >> 3) != 0);
    words digits = keep_last(*vector_at(cells->text, at), (count & ~is_long) | (8 & is_long));
    words point = others_in(digits), point_byte = (point << 8) - point;
    words has_point = (words)(point != 0), before = digits & (point - 1) & has_point;
    words faults = (point & (point - 1)) | (count & ~(uint64_t)MAX_CHARACTERS) |
                   ((digits ^ (uint8_t)(mark ^ '0') * EACH_BYTE) & point_byte) |
                   (words)(count + has_point == 0); /* nothing, or a point alone */

    *vector_at(cells->text, at) = ((digits & ~point_byte) ^ before) | before << 8;
    *vector_at(cells->points, at) = point;
    *vector_at(cells->flips, at) =
        ((words)((lengths & 0xff) == '-') & SIGN_BIT) | (words)(faults != 0);
}

static void evaluate(struct cells *cells, size_t at, struct short_decimals *out)
{
    words point = *vector_at(cells->points, at);

    *(reals *)(out->digits + at) = value_of(*vector_at(cells->text, at));
    *(reals *)(out->divisors + at) = value_of(point | ((words)(point == 0) & UINT64_C(1) << 56));
}

/* `text` now holds the eight characters before the last eight. */
static void add_leading_digits(struct cells *cells, size_t at, struct short_decimals *out)
{
    words count = count_of(*vector_at(cells->lengths, at));
    words digits = keep_last(*vector_at(cells->text, at), count & 7 & (words)((count >> 3) != 0));
    words has_point = (words)(*vector_at(cells->points, at) != 0);
    reals worth = 1e8 - (reals)((words)((reals){ 0 } + 9e7) & has_point);

    *(reals *)(out->digits + at) += value_of(digits) * worth;
    *vector_at(cells->flips, at) |= (words)(others_in(digits) != 0);
}

static void divide(struct cells *cells, size_t at, struct short_decimals *out)
{
    reals *digits = (reals *)(out->digits + at);

    *digits = (reals)((words)*digits | *vector_at(cells->flips, at));
    *(reals *)(out->quotients + at) = *digits / *(reals *)(out->divisors + at);
}

void SIMD_VARIANT(short_decimals_read)(const struct csv_row *rows, size_t count, size_t column,
                                       char mark, struct short_decimals *out)
{
    struct cells cells;
    size_t excess = 0;

    for (size_t i = 0; i < count; i++) {
        struct csv_cell cell = rows[i].cells[column];

        memcpy(&cells.text[i], cell.text + cell.length - 8, 8);
        cells.lengths[i] = cell.length << 8 | (uint8_t)*cell.text;
        excess |= cell.length - 1;
    }
    for (size_t i = count; i % WIDTH; i++)
        cells.text[i] = cells.lengths[i] = 0;
    for (size_t at = 0; at < count; at += WIDTH)
        remove_points(&cells, at, mark);
    for (size_t at = 0; at < count; at += WIDTH)
        evaluate(&cells, at, out);
    if (excess >= 8) {
        for (size_t i = 0; i < count; i++)
            memcpy(&cells.text[i], rows[i].cells[column].text + rows[i].cells[column].length - 16,
                   8);
        for (size_t at = 0; at < count; at += WIDTH)
            add_leading_digits(&cells, at, out);
    }
    for (size_t at = 0; at < count; at += WIDTH)
        divide(&cells, at, out);
}
