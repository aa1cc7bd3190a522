/* The rows of a CSV file, as users save it: any separator, line end or decimal mark. Rows with
 * nothing in them are left out. libcsv is the tokenizer. */
#pragma once

#include "text/csv_cell.h"
#include "text/input.h"

#define CSV_MAX_ROW_BYTES (1 << 20)

struct csv_row {
    const struct csv_cell *cells;
    size_t count;
    size_t line;
    bool is_unfinished; /* the file ends without a line end, so it may have been cut off */
};

struct csv_reader;

/* Takes over the input, and reads its first lines. */
struct csv_reader *csv_reader_new(struct text_input *input);
void csv_reader_free(struct csv_reader *reader);
DEFINE_OWNED(csv_reader, csv_reader_free)

/* The next row, valid until the next call. NULL at the end, or with an error. */
const struct csv_row *csv_reader_next(struct csv_reader *reader, GError **error);

/* The next rows, as far as they can be had without reading on: perhaps none. Their cells have the
 * margin that short_decimals.h needs. They and the row before stay valid through csv_reader_skip.
 */
size_t csv_reader_at_hand(const struct csv_reader *reader, const struct csv_row **rows);
void csv_reader_skip(struct csv_reader *reader, size_t count);

/* The row `ahead` rows after the next, valid until it has been read. NULL at the end, past the
 * first 4 MiB, or where there is an error, which csv_reader_next gives when it gets there. */
const struct csv_row *csv_reader_peek(struct csv_reader *reader, size_t ahead);

/* Whether peeking there would wait for a live input. */
bool csv_reader_would_wait(const struct csv_reader *reader, size_t ahead);

/* Gives the error that stopped a peek, if there was one. */
bool csv_reader_check(const struct csv_reader *reader, GError **error);

const char *csv_reader_name(const struct csv_reader *reader);
const struct text_input *csv_reader_input(const struct csv_reader *reader);
char csv_reader_decimal_mark(const struct csv_reader *reader);

/* Puts "FILE:LINE: " before the error, and returns false. */
bool csv_reader_locate(const struct csv_reader *reader, const struct csv_row *row, GError **error);

/* An empty cell where the row is too short. */
static inline struct csv_cell csv_row_cell(const struct csv_row *row, size_t column)
{
    return column < row->count ? row->cells[column] : (struct csv_cell){ "", 0 };
}

/* The count without the empty cells at its end. */
static inline size_t csv_row_width(const struct csv_row *row)
{
    size_t width = row->count;

    while (width > 0 && row->cells[width - 1].length == 0)
        width--;
    return width;
}

/* A remark after a #, or a code fence; a spreadsheet's #DIV/0! is neither. */
bool csv_row_is_comment(const struct csv_row *row);

/* The first column whose heading_of name is one of `names`, such as "start|onset"; or SIZE_MAX.
 * Earlier names come first. */
size_t csv_row_find(const struct csv_row *row, const char *names);
