#include "device/data_start.h"

#include <math.h>
#include <string.h>

#include "text/pattern.h"
#include "text/stamp.h"

enum { MAX_PREAMBLE_ROWS = 1000, TELLING_ROWS = 16 };

struct data_values data_values_in(const struct csv_row *row, char mark)
{
    struct data_values values = { 0 };

    for (size_t i = 0; i < row->count && !csv_row_is_comment(row); i++) {
        struct csv_cell cell = row->cells[i];
        struct stamp stamp;
        double number;

        cell.length -= cell.length > 1 && cell.text[cell.length - 1] == ';';
        if (cell_number(cell, mark, &number) || looks_like_thousands(cell.text, cell.length) ||
            stamp_parse(cell.text, cell.length, DATE_ORDER_UNKNOWN, &stamp))
            values = (struct data_values){ values.count + 1, i + 1, values.come_first || i == 0 };
    }
    return values;
}

/* A malformed first row is data too: it must be refused, not passed over as a title. */
static bool is_data(const struct csv_row *row, char mark)
{
    struct data_values values = data_values_in(row, mark);

    return values.count >= 3 || (values.come_first && csv_row_width(row) >= 3);
}

bool data_is_numbering(const struct csv_row *row)
{
    size_t index = row->cells->length == 0, width = csv_row_width(row);

    for (size_t i = index; i < width; i++) {
        char made_up[NUMBER_TEXT_SIZE];
        bool by_r = *row->cells[index].text == 'V';

        g_snprintf(made_up, sizeof made_up, "%s%zu", by_r ? "V" : "", i - index + by_r);
        if (strcmp(row->cells[i].text, made_up) != 0)
            return false;
    }
    return width >= 3;
}

/* 0,1,2,3 can be a sample, but not one before a date or a Unix time. */
static bool is_made_up_heading(struct csv_reader *reader, size_t at)
{
    const struct csv_row *row = csv_reader_peek(reader, at);
    const struct csv_row *next = data_is_numbering(row) ? csv_reader_peek(reader, at + 1) : NULL;

    return next && (row->cells->length == 0 || pattern_matches(":|^\\d{10}", next->cells->text));
}

const struct csv_row *data_find(struct csv_reader *reader, size_t *before, GError **error)
{
    const struct csv_row *row;

    for (*before = 0; *before < MAX_PREAMBLE_ROWS && (row = csv_reader_peek(reader, *before));
         ++*before)
        if (is_data(row, csv_reader_decimal_mark(reader)) && !is_made_up_heading(reader, *before))
            return row;
    if (csv_reader_check(reader, error))
        fail(error, "%s: %s", csv_reader_name(reader),
             *before ? "no row holds three numbers; is it an accelerometer's CSV export?"
                     : "the file is empty");
    return NULL;
}

char *data_preamble(struct csv_reader *reader, size_t count)
{
    GString *text = g_string_new(NULL);
    const struct csv_row *row;

    for (size_t i = 0; i < count && (row = csv_reader_peek(reader, i)); i++)
        for (size_t k = 0, width = csv_row_width(row); k < width; k++) {
            char plain[NUMBER_TEXT_SIZE];
            double number;
            bool is_number = cell_number(row->cells[k], csv_reader_decimal_mark(reader), &number) &&
                             number_format_double(plain, number);

            g_string_append(text, is_number ? plain : row->cells[k].text);
            g_string_append_c(text, k + 1 < width ? ',' : '\n');
        }
    return g_string_free(text, FALSE);
}

bool data_may_start_with_time(struct csv_reader *reader, size_t first)
{
    const struct csv_row *row = csv_reader_peek(reader, first);
    double last = -INFINITY, value;
    size_t falls = 0;

    for (size_t i = 1; i < MIN(row->count, 4); i++)
        if (g_ascii_isalpha(*row->cells[i].text) && !cell_is_missing(row->cells[i]))
            return false;
    for (size_t i = 0; i < TELLING_ROWS && (row = csv_reader_peek(reader, first + i)); i++)
        if (cell_number(row->cells[0], csv_reader_decimal_mark(reader), &value)) {
            falls += value < last && fabs(value) < 1e4 /* a large one is a time that wavers */;
            last = value;
        }
    return falls < TELLING_ROWS / 4;
}
