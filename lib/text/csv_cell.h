/* What a cell of a user's table holds. */
#pragma once

#include "base/error.h"
#include "text/number.h"

/* Trimmed, and ending in a NUL. */
struct csv_cell {
    const char *text;
    size_t length;
};

/* Empty, or NA, NaN, null, ? and their like. */
bool cell_is_missing(struct csv_cell cell);

/* Yes, true or 1. */
bool cell_says_yes(struct csv_cell cell);

/* 1,234 and 1.234 may be a thousand or one, whereas 0,234 and 1,23 may not. */
bool looks_like_thousands(const char *text, size_t length);

/* Rewrites a number as typed (another decimal mark, grouped digits, a typographic minus) in the
 * form that number_parse reads with '.'. False if it is none, or is ambiguous in a file whose
 * decimal mark is `mark`. */
bool cell_plain_number(struct csv_cell cell, char mark, char plain[NUMBER_TEXT_SIZE]);

bool cell_number_slowly(struct csv_cell cell, char mark, double *value);

static inline bool cell_number(struct csv_cell cell, char mark, double *value)
{
    return number_parse(cell.text, cell.length, mark, value) ||
           cell_number_slowly(cell, mark, value);
}

/* As number_parse_scaled. */
bool cell_scaled(struct csv_cell cell, char mark, int shift, int64_t *value);

/* Explains why the cell in this column is not what was wanted, such as "a number". */
bool cell_refuse(struct csv_cell cell, const char *column, const char *wanted, GError **error);

/* The cell as UTF-8 text, without the apostrophe that guards a formula; NULL with an error. */
const char *cell_utf8(struct csv_cell cell, GError **error);

/* A heading reduced for matching: "Acceleration X (m/s^2)" is "accelerationx" and "m/s^2". */
struct heading {
    char name[64], unit[24];
};

struct heading heading_of(const char *text);

/* Refuses minutes, frames and the like, which would pass for seconds. */
bool heading_check_time_unit(const struct heading *heading, GError **error);
