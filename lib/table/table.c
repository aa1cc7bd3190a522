#include "table/table.h"

#include <string.h>

#include "base/median.h"
#include "table/arff.h"
#include "text/pattern.h"
#include "text/stamp.h"

enum { LOOK_ROWS = 200 };

static void clear_column(void *item)
{
    struct table_column *column = item;

    g_free(column->name);
    g_strfreev(column->levels);
}

/* A live table has times, and is not waited for beyond its first row. */
static const struct csv_row *look_ahead(const struct table *table, size_t ahead, bool may_be_live)
{
    if (may_be_live && ahead > 0 && csv_reader_would_wait(table->csv, ahead) &&
        text_input_is_live(csv_reader_input(table->csv)))
        return NULL;
    return csv_reader_peek(table->csv, ahead);
}

static bool is_number(const struct table *table, struct csv_cell cell)
{
    double unused;

    return cell_number(cell, table->decimal_mark, &unused);
}

static size_t count_filled(const struct csv_row *row)
{
    size_t filled = 0;

    for (size_t i = 0; i < row->count; i++)
        filled += row->cells[i].length > 0;
    return filled;
}

/* The first row that names as many columns as most rows have. R and pandas leave the first one
 * unnamed. */
static const struct csv_row *find_headings(const struct table *table, int64_t line,
                                           bool may_be_live)
{
    double widths[LOOK_ROWS];
    const struct csv_row *row;
    size_t count = 0;

    for (; count < LOOK_ROWS && (row = look_ahead(table, count, may_be_live)); count++)
        widths[count] = (double)csv_row_width(row);

    double usual = median_of(widths, count);

    for (size_t i = 0; (row = csv_reader_peek(table->csv, i)); i++)
        if (line >= 0 ? row->line >= (size_t)line
                      : (double)(count_filled(row) + (row->cells->length == 0)) >= usual)
            return row;
    return NULL;
}

static bool name_columns(struct table *table, const struct csv_row *headings, int64_t line,
                         GError **error)
{
    size_t numbers = 0, count = line == 0 ? headings->count : csv_row_width(headings);

    for (size_t i = 0; i < count; i++) {
        const char *name = line == 0 ? "" : cell_utf8(headings->cells[i], error);
        struct table_column column = { 0 };

        if (!name)
            return csv_reader_locate(table->csv, headings, error);
        column.name = *name                 ? g_strdup(name)
                      : i == 0 && line != 0 ? g_strdup("row")
                                            : g_strdup_printf("column%zu", i + 1);
        numbers += is_number(table, headings->cells[i]);
        g_array_append_val(table->columns, column);
    }
    if (line < 0 && 2 * numbers >= count)
        return fail(error,
                    "%s:%zu: these are numbers, not headings; give --heading-line 0 if "
                    "there are none, or their line's number",
                    table->name, headings->line);
    while (line != 0 && csv_reader_next(table->csv, NULL) != headings)
        continue;
    return true;
}

/* A few words among numbers are mistakes, which reading will name, and not nominal values. */
static void find_kind(const struct table *table, size_t index, bool may_be_live)
{
    struct table_column *column = table_column(table, index);
    const struct csv_row *row;
    size_t numbers = 0, stamps = 0, words = 0;
    struct stamp stamp;

    for (size_t i = 0; (row = look_ahead(table, i, may_be_live)); i++) {
        struct csv_cell cell = csv_row_cell(row, index);

        if (!g_ascii_isalpha(*cell.text) && cell.length > 0 &&
            (is_number(table, cell) || looks_like_thousands(cell.text, cell.length))) {
            numbers++;
        } else if (!cell_is_missing(cell)) {
            stamps += stamp_parse(cell.text, cell.length, DATE_ORDER_UNKNOWN, &stamp);
            words++;
        }
    }
    column->kind = numbers >= words ? TABLE_NUMBERS : stamps == words ? TABLE_NOTES : TABLE_NOMINAL;
}

static bool read_csv_header(struct table *table, int64_t line, GError **error)
{
    const struct csv_row *first = csv_reader_peek(table->csv, 0);
    bool may_be_live = first && csv_row_find(first, "t") != SIZE_MAX;
    const struct csv_row *headings = find_headings(table, line, may_be_live);

    if (!headings)
        return csv_reader_check(table->csv, error) &&
               fail(error, "%s: %s", table->name,
                    first ? "no row names every column; give --heading-line" : "the file is empty");
    if (!name_columns(table, headings, line, error))
        return false;
    for (size_t i = 0; i < table->columns->len; i++)
        find_kind(table, i, may_be_live);
    return true;
}

struct table *table_open(struct text_input *input, int64_t heading_line, GError **error)
{
    OWNED(table) table = g_new0(struct table, 1);

    table->columns = g_array_new(FALSE, FALSE, sizeof(struct table_column));
    g_array_set_clear_func(table->columns, clear_column);
    table->name = text_input_name(input);
    table->arff = arff_is_next(input) ? arff_new(input) : NULL;
    table->csv = table->arff ? NULL : csv_reader_new(input);
    table->decimal_mark = table->csv ? csv_reader_decimal_mark(table->csv) : '.';
    if (table->arff ? arff_read_header(table->arff, table->columns, error)
                    : read_csv_header(table, heading_line, error))
        return g_steal_pointer(&table);
    return NULL;
}

void table_close(struct table *table)
{
    if (!table)
        return;
    arff_free(table->arff);
    csv_reader_free(table->csv);
    g_array_unref(table->columns);
    g_free(table);
}

static const struct csv_row *next_csv_row(struct table *table, GError **error)
{
    const struct csv_row *row;

    do
        row = csv_reader_next(table->csv, error);
    while (row && csv_row_is_comment(row));
    if (!row || g_ascii_tolower(*row->cells->text) != 't' ||
        !pattern_matches("^totals?:?$", row->cells->text))
        return row;
    fail(error, "%s:%zu: this is a row of totals, not a case; delete it", table->name, row->line);
    return NULL;
}

const struct csv_row *table_next(struct table *table, GError **error)
{
    const struct csv_row *row =
        table->arff ? arff_next(table->arff, error) : next_csv_row(table, error);

    if (!row || (row->count >= table->columns->len && csv_row_width(row) <= table->columns->len))
        return row;
    if (row->is_unfinished && row->count < table->columns->len)
        table->cut_line = row->line;
    else
        fail(error, "%s:%zu: the row has %zu cells where %u are expected", table->name, row->line,
             row->count, table->columns->len);
    return NULL;
}
