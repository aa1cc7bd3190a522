#include "report/table.h"

#include <math.h>

#include "report/html.h"

/* HTML lets cells and rows go without end tags, which makes long tables a third smaller. */

static void open_table(FILE *out, const char *style, const char *caption)
{
    fprintf(out, "<div class=\"%s\"><table>", style);
    if (caption)
        html_printf(out, "<caption>%s</caption>", caption);
    fputs("<thead>\n<tr>", out);
}

static void write_heading(FILE *out, const char *markup, const char *text)
{
    fputs(markup, out);
    html_text(out, text);
}

static void write_headings(FILE *out, const char *const *headings)
{
    for (; *headings; headings++)
        write_heading(out, "<th>", *headings);
    fputs("<tbody>", out);
}

void table_begin(FILE *out, const char *caption, const char *const *headings)
{
    open_table(out, "table", caption);
    write_headings(out, headings);
}

void table_list_begin(FILE *out, const char *const *headings)
{
    open_table(out, "table list", NULL);
    write_headings(out, headings);
}

void table_row(FILE *out, const char *name)
{
    write_heading(out, "\n<tr><th>", name);
}

void table_total_row(FILE *out, const char *name)
{
    write_heading(out, "\n<tr class=\"total\"><th>", name);
}

void table_cell(FILE *out, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    html_element(out, "<td>", "", format, arguments);
    va_end(arguments);
}

void table_number(FILE *out, double value, int decimals)
{
    if (isnan(value))
        fputs("<td>–", out);
    else
        fprintf(out, "<td>%.*f", decimals, value);
}

void table_end(FILE *out)
{
    fputs("\n</table></div>\n", out);
}

static void write_heat_row(FILE *out, const struct heat_table *table, const double *values)
{
    double total = 0;

    for (size_t i = 0; i < table->columns; i++)
        total += values[i];
    for (size_t i = 0; i < table->columns; i++) {
        double share = total > 0 ? values[i] / total : 0;

        fprintf(out, "<td style=\"--share:%.2f\"%s>%.*f", share,
                share > 0.6 ? " class=\"dark\"" : "", table->decimals, values[i]);
        if (values[i] > 0)
            fprintf(out, "<small>%.0f%%</small>", 100 * share);
    }
}

void table_heat(FILE *out, const struct heat_table *table)
{
    open_table(out, "table heat", table->caption);
    html_printf(out, "<th><th colspan=\"%zu\">%s\n<tr><th>%s", table->columns, table->column_title,
                table->row_title);
    for (size_t i = 0; i < table->columns; i++)
        write_heading(out, "<th>", table->column_names[i]);
    fputs("<tbody>", out);
    for (size_t row = 0; row < table->rows; row++) {
        table_row(out, table->row_names[row]);
        write_heat_row(out, table, table->values + row * table->columns);
    }
    table_end(out);
}
