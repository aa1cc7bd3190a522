#include "text/grid.h"

enum { SPACING = 2, LINE_WIDTH = 80 };

struct grid {
    GPtrArray *cells; /* a NULL ends each row */
    GArray *widths;   /* int */
    size_t column;
};

struct grid *grid_new(void)
{
    struct grid *grid = g_new0(struct grid, 1);

    grid->cells = g_ptr_array_new_with_free_func(g_free);
    grid->widths = g_array_new(FALSE, TRUE, sizeof(int));
    return grid;
}

void grid_free(struct grid *grid)
{
    if (!grid)
        return;
    g_ptr_array_unref(grid->cells);
    g_array_unref(grid->widths);
    g_free(grid);
}

G_GNUC_PRINTF(1, 0) static char *format_harmless(const char *format, va_list arguments)
{
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    g_autofree char *valid = g_utf8_make_valid(raw, -1);
    GString *text = g_string_new(NULL);

    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        g_string_append_unichar(text,
                                g_unichar_iscntrl(g_utf8_get_char(at)) ? '?' : g_utf8_get_char(at));
    return g_string_free(text, FALSE);
}

static int width_of(const char *text)
{
    return (int)g_utf8_strlen(text, -1);
}

void grid_cell(struct grid *grid, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);

    char *text = format_harmless(format, arguments);

    va_end(arguments);
    g_ptr_array_add(grid->cells, text);
    g_array_set_size(grid->widths, MAX(grid->widths->len, grid->column + 1));

    int *width = &g_array_index(grid->widths, int, grid->column++);

    *width = MAX(*width, width_of(text));
}

void grid_row(struct grid *grid, const char *name)
{
    if (grid->cells->len > 0)
        g_ptr_array_add(grid->cells, NULL);
    grid->column = 0;
    grid_cell(grid, "%s", name);
}

void grid_write(FILE *out, const struct grid *grid)
{
    size_t column = 0;
    int owed = 0; /* spaces are written only before text, so that no line ends in them */

    for (guint i = 0; i <= grid->cells->len; i++) {
        const char *text = i < grid->cells->len ? grid->cells->pdata[i] : NULL;

        if (!text) {
            fputc('\n', out);
            column = 0;
            continue;
        }

        int spare = g_array_index(grid->widths, int, column) - width_of(text);

        owed = column == 0 ? 0 : owed + SPACING + spare;
        if (*text) {
            fprintf(out, "%*s%s", owed, "", text);
            owed = 0;
        }
        owed += column++ == 0 ? spare : 0;
    }
}

void text_paragraph(FILE *out, const char *format, ...)
{
    va_list arguments;
    int used = 0;

    va_start(arguments, format);

    g_autofree char *text = format_harmless(format, arguments);

    va_end(arguments);

    g_auto(GStrv) words = g_strsplit(text, " ", -1);

    for (char **word = words; *word; word++) {
        if (used > 0) {
            used = used + 1 + width_of(*word) > LINE_WIDTH ? 0 : used + 1;
            fputc(used ? ' ' : '\n', out);
        }
        fputs(*word, out);
        used += width_of(*word);
    }
    fputc('\n', out);
}
