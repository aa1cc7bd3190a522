#include "report/plot.h"

#include "report/html.h"

enum { TICKS_ON_A_PHONE = 6 };

void plot_figure_begin(FILE *out, const char *style, const char *title)
{
    html_printf(out, "<figure class=\"%s\"><figcaption>%s</figcaption>\n", style, title);
}

void plot_grid_begin(FILE *out)
{
    fprintf(out, "<svg viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\">", PLOT_GRID, PLOT_GRID);
}

void plot_ticks(FILE *out, const struct chart_tick *ticks, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "<text class=\"x%s\" x=\"%.2f%%\" y=\"100%%\" dy=\"16\">",
                count > TICKS_ON_A_PHONE && i % 2 ? " minor" : "", 100 * ticks[i].position);
        html_text(out, ticks[i].name);
        fputs("</text>", out);
    }
}
