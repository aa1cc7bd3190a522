#include "stream/block.h"

#include <math.h>
#include <string.h>

struct block *block_new(const struct header *header)
{
    struct block *block = g_new0(struct block, 1);

    block->header = header;
    block->columns = g_new0(struct block_column, header->count);
    for (size_t i = 0; i < header->count; i++) {
        struct block_column *column = &block->columns[i];

        column->row_bytes = column_row_bytes(&header->columns[i]);
        column->last_index = -1;
        if (header->columns[i].type == COLUMN_TEXT) {
            column->texts = g_ptr_array_new_with_free_func(g_free);
            column->indices = g_hash_table_new(g_str_hash, g_str_equal);
        }
    }
    block_refill(block, 1); /* so that block_at never starts from NULL */
    block_clear(block);
    return block;
}

void block_free(struct block *block)
{
    if (!block)
        return;
    for (size_t i = 0; i < block->header->count; i++) {
        g_free(block->columns[i].values);
        g_clear_pointer(&block->columns[i].indices, g_hash_table_unref);
        g_clear_pointer(&block->columns[i].texts, g_ptr_array_unref);
    }
    g_free(block->columns);
    g_free(block);
}

/* Spare rows are kept missing, so that adding a row costs nothing. */
static void set_missing(struct block *block, size_t first, size_t count)
{
    for (size_t i = 0; i < block->header->count; i++) {
        const struct column *column = &block->header->columns[i];

        if (column->type == COLUMN_TIME || column->type == COLUMN_I64) {
            int64_t *values = block_i64(block, i, first);

            for (size_t k = 0, end = count * column->width; k < end; k++)
                values[k] = MISSING_INTEGER;
        } else {
            /* All ones is NaN, and the index -1. */
            memset(block_at(block, i, first), column->type == COLUMN_U8 ? 0 : 0xff,
                   count * block->columns[i].row_bytes);
        }
    }
}

static void reserve(struct block *block, size_t rows)
{
    size_t before = block->capacity;

    if (rows <= before)
        return;
    block->capacity = MAX(rows, before + before / 2);
    for (size_t i = 0; i < block->header->count; i++)
        block->columns[i].values =
            g_realloc_n(block->columns[i].values, block->capacity, block->columns[i].row_bytes);
    set_missing(block, before, block->capacity - before);
}

void block_refill(struct block *block, size_t rows)
{
    reserve(block, rows);
    if (rows < block->rows)
        set_missing(block, rows, block->rows - rows);
    block->rows = rows;
    block->text_bytes = 0;
    for (size_t i = 0; i < block->header->count; i++) {
        struct block_column *column = &block->columns[i];

        if (column->texts) {
            g_hash_table_remove_all(column->indices);
            g_ptr_array_set_size(column->texts, 0);
            column->last_index = -1;
        }
    }
}

void block_clear(struct block *block)
{
    block_refill(block, 0);
}

size_t block_add_rows(struct block *block, size_t count)
{
    reserve(block, block->rows + count);
    block->rows += count;
    return block->rows - count;
}

static int32_t index_of_text(struct block *block, struct block_column *column, const char *text)
{
    void *index;

    if (column->last_index >= 0 && strcmp(column->texts->pdata[column->last_index], text) == 0)
        return column->last_index;
    if (!g_hash_table_lookup_extended(column->indices, text, NULL, &index)) {
        char *copy = g_strdup(text);

        index = GUINT_TO_POINTER(column->texts->len);
        g_ptr_array_add(column->texts, copy);
        g_hash_table_insert(column->indices, copy, index);
        block->text_bytes += strlen(copy) + 1;
    }
    return column->last_index = GPOINTER_TO_INT(index);
}

void block_fill_text(struct block *block, size_t column, size_t row, size_t count, const char *text)
{
    int32_t index = text ? index_of_text(block, &block->columns[column], text) : -1;
    int32_t *cells = block_at(block, column, row);

    for (size_t i = 0; i < count; i++)
        cells[i] = index;
}

void block_set_text(struct block *block, size_t column, size_t row, const char *text)
{
    block_fill_text(block, column, row, 1, text);
}

double block_number(const struct block *block, size_t column, size_t row, size_t element)
{
    enum column_type type = block->header->columns[column].type;

    switch (type) {
    case COLUMN_TIME:
    case COLUMN_I64: {
        int64_t value = block_i64(block, column, row)[element];

        return value == MISSING_INTEGER ? NAN : (double)value / (type == COLUMN_TIME ? 1e9 : 1);
    }
    case COLUMN_F32:
        return block_f32(block, column, row)[element];
    case COLUMN_F64:
        return block_f64(block, column, row)[element];
    case COLUMN_U8:
        return ((const uint8_t *)block_at(block, column, row))[element];
    default:
        return NAN;
    }
}

size_t block_format_number(const struct block *block, size_t column, size_t row, size_t element,
                           char text[NUMBER_TEXT_SIZE])
{
    enum column_type type = block->header->columns[column].type;
    double value = block_number(block, column, row, element);

    text[0] = '\0';
    if (isnan(value))
        return 0;
    if (type == COLUMN_TIME || type == COLUMN_I64)
        return number_format_scaled(text, block_i64(block, column, row)[element],
                                    type == COLUMN_TIME ? 9 : 0);
    return type == COLUMN_F32 ? number_format_float(text, (float)value)
                              : number_format_double(text, value);
}

void block_copy_cells(struct block *to, size_t to_column, size_t to_row, const struct block *from,
                      size_t from_column, size_t from_row, size_t count)
{
    if (!to->columns[to_column].texts) {
        memcpy(block_at(to, to_column, to_row), block_at(from, from_column, from_row),
               count * to->columns[to_column].row_bytes);
        return;
    }

    const int32_t *source = block_at(from, from_column, from_row);
    int32_t *target = block_at(to, to_column, to_row);

    for (size_t i = 0; i < count; i++)
        if (i > 0 && source[i] == source[i - 1])
            target[i] = target[i - 1];
        else
            block_set_text(to, to_column, to_row + i, block_text(from, from_column, from_row + i));
}

void block_carry(struct block *to, size_t to_row, const struct block *from, size_t from_row,
                 size_t count)
{
    for (size_t i = 0; i < to->header->count; i++)
        if (to->header->columns[i].source != NO_COLUMN)
            block_copy_cells(to, i, to_row, from, to->header->columns[i].source, from_row, count);
}

bool block_span(const struct block *block, int64_t *first, int64_t *last)
{
    static const char *const names[] = { "t", "t_end" };
    int64_t least = INT64_MAX, greatest = MISSING_INTEGER;
    size_t column;

    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (!header_require(block->header, names[i], COLUMN_TIME, &column, NULL))
            continue;

        const int64_t *times = block_i64(block, column, 0);

        for (size_t row = 0; row < block->rows; row++) {
            least = MIN(least, times[row] == MISSING_INTEGER ? INT64_MAX : times[row]);
            greatest = MAX(greatest, times[row]);
        }
    }
    *first = greatest == MISSING_INTEGER ? 0 : least;
    *last = greatest == MISSING_INTEGER ? 0 : greatest;
    return greatest != MISSING_INTEGER;
}
