/* A user's table of cases, from CSV or ARFF: its columns, then its rows. */
#pragma once

#include "text/csv_reader.h"

enum table_kind {
    TABLE_NUMBERS,
    TABLE_NOMINAL,
    TABLE_NOTES, /* dates and free text, which are nothing to learn from */
};

struct table_column {
    char *name;
    enum table_kind kind;
    char **levels; /* as an ARFF file declares them, or NULL */
};

struct table {
    GArray *columns;
    char decimal_mark;
    size_t cut_line; /* a last line that was cut off and left out, or 0 */
    const char *name;

    /* One of the two is set. */
    struct csv_reader *csv;
    struct arff *arff;
};

/* Takes over the input. `heading_line` is 0 for none and negative to find it. */
struct table *table_open(struct text_input *input, int64_t heading_line, GError **error);
void table_close(struct table *table);
DEFINE_OWNED(table, table_close)

/* A row with a cell for every column. NULL at the end, or with an error. */
const struct csv_row *table_next(struct table *table, GError **error);

static inline struct table_column *table_column(const struct table *table, size_t index)
{
    return (struct table_column *)(void *)table->columns->data + index;
}
