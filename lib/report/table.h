/* Tables on a page (report/page.h). */
#pragma once

#include <glib.h>
#include <stdio.h>

/* `headings` ends in NULL, and `caption` may be NULL. */
void table_begin(FILE *out, const char *caption, const char *const *headings);

/* The same for a long, narrow list, which prints in two columns. */
void table_list_begin(FILE *out, const char *const *headings);

/* Starts a row with its name, in the first column. */
void table_row(FILE *out, const char *name);

/* The same for a row that sums up the others. */
void table_total_row(FILE *out, const char *name);

void table_cell(FILE *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* NaN is shown as a dash. */
void table_number(FILE *out, double value, int decimals);

void table_end(FILE *out);

/* A table of numbers, such as a confusion matrix, each shaded by its share of its row. */
struct heat_table {
    const char *caption;
    const char *row_title, *column_title;
    const char *const *row_names, *const *column_names;
    size_t rows, columns;
    const double *values; /* row after row; not negative */
    int decimals;
};

void table_heat(FILE *out, const struct heat_table *table);
