/* Some rows of a stream, stored by column. */
#pragma once

#include "stream/header.h"
#include "text/number.h"

/* Missing is NaN in real columns, this in time and i64 columns, and NULL in text columns. */
#define MISSING_INTEGER INT64_MIN

struct block_column {
    uint8_t *values;
    size_t row_bytes;
    GPtrArray *texts;    /* of a text column, whose values are int32 indices into it, or -1 */
    GHashTable *indices; /* the reverse, for texts that were set one by one */
    int32_t last_index;
};

struct block {
    const struct header *header; /* must outlive the block */
    size_t rows, capacity;
    size_t text_bytes;
    struct block_column *columns;
};

struct block *block_new(const struct header *header);
void block_free(struct block *block);
DEFINE_OWNED(block, block_free)

void block_clear(struct block *block);

/* Adds rows of missing values and returns the first one's index. It may move the columns. */
size_t block_add_rows(struct block *block, size_t count);

/* For a caller that overwrites every value: drops the rows and texts and leaves `rows` rows. */
void block_refill(struct block *block, size_t rows);

/* A row's values, followed by those of the rows after it. */
static inline void *block_at(const struct block *block, size_t column, size_t row)
{
    return block->columns[column].values + row * block->columns[column].row_bytes;
}

static inline int64_t *block_i64(const struct block *block, size_t column, size_t row)
{
    return block_at(block, column, row);
}

static inline float *block_f32(const struct block *block, size_t column, size_t row)
{
    return block_at(block, column, row);
}

static inline double *block_f64(const struct block *block, size_t column, size_t row)
{
    return block_at(block, column, row);
}

/* Valid until the block is cleared. Rows with one pointer have one text. */
static inline const char *block_text(const struct block *block, size_t column, size_t row)
{
    int32_t index = *(const int32_t *)block_at(block, column, row);

    return index < 0 ? NULL : block->columns[column].texts->pdata[index];
}

/* Copies the text; NULL is missing. */
void block_set_text(struct block *block, size_t column, size_t row, const char *text);
void block_fill_text(struct block *block, size_t column, size_t row, size_t count,
                     const char *text);

/* One value of any column as a double: time in seconds; NaN if missing or text. */
double block_number(const struct block *block, size_t column, size_t row, size_t element);

/* The same as exact text. Returns its length, which is 0 for a missing value. */
size_t block_format_number(const struct block *block, size_t column, size_t row, size_t element,
                           char text[NUMBER_TEXT_SIZE]);

/* Copies between columns of one type and shape, in different blocks. */
void block_copy_cells(struct block *to, size_t to_column, size_t to_row, const struct block *from,
                      size_t from_column, size_t from_row, size_t count);

/* Fills the columns that header_keep took from the header of `from`. */
void block_carry(struct block *to, size_t to_row, const struct block *from, size_t from_row,
                 size_t count);

/* The least and the greatest time in the columns t and t_end. False, with both 0, without any. */
bool block_span(const struct block *block, int64_t *first, int64_t *last);
