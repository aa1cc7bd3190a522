/* Line and bar charts. */
#include <math.h>
#include <string.h>

#include "report/html.h"
#include "report/plot.h"

/* About as many characters as fit under half the width of a page. */
enum { AXIS_STEPS = 5, AXIS_CHARACTERS = 56 };

struct scale {
    double min, max, step;
};

static void scale_include(struct scale *scale, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (isfinite(values[i])) {
            scale->min = fmin(scale->min, values[i]);
            scale->max = fmax(scale->max, values[i]);
        }
}

/* Steps are 1, 2 or 5 times a power of ten. */
static struct scale scale_for(struct axis axis, struct scale data)
{
    bool given = axis.max > axis.min;
    struct scale scale = given ? (struct scale){ .min = axis.min, .max = axis.max } : data;

    if (scale.max <= scale.min)
        scale.max = scale.min + 1;

    double least = (scale.max - scale.min) / AXIS_STEPS, power = pow(10, floor(log10(least)));
    double factor = least / power - 1e-9;

    scale.step = power * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
    if (!given) {
        scale.min = floor(scale.min / scale.step) * scale.step;
        scale.max = ceil(scale.max / scale.step) * scale.step;
    }
    return scale;
}

static double position(struct scale scale, double value)
{
    return CLAMP((value - scale.min) / (scale.max - scale.min), 0, 1);
}

static void draw_axis(FILE *out, struct scale scale, bool upright)
{
    double first = ceil(scale.min / scale.step - 1e-9);

    for (int i = 0; i <= AXIS_STEPS + 2 && first + i <= scale.max / scale.step + 1e-9; i++) {
        double value = (first + i) * scale.step, at = 100 * position(scale, value);

        if (upright)
            fprintf(out,
                    "<line class=\"rule\" x2=\"100%%\" y1=\"%.2f%%\" y2=\"%.2f%%\"/>"
                    "<text class=\"y\" x=\"-6\" y=\"%.2f%%\" dy=\"4\">%g</text>",
                    100 - at, 100 - at, 100 - at, value);
        else
            fprintf(out, "<text class=\"x\" x=\"%.2f%%\" y=\"100%%\" dy=\"16\">%g</text>", at,
                    value);
    }
}

static void plot_begin(FILE *out, const char *style, const char *title, struct axis y,
                       struct scale scale)
{
    plot_figure_begin(out, style, title);
    if (y.title)
        html_printf(out, "<p class=\"small\">%s</p>", y.title);
    html_printf(out, "<div class=\"plot\"><svg role=\"img\" aria-label=\"%s\">", title);
    draw_axis(out, scale, true);
}

static void write_line_style(FILE *out, const struct line_chart *chart, size_t index)
{
    size_t series = 0;

    for (size_t i = 0; i < index; i++)
        series += !chart->lines[i].reference;
    if (chart->lines[index].reference)
        fputs("<path class=\"line reference\"", out);
    else
        fprintf(out, "<path class=\"line s%zu\"", series % PLOT_SERIES);
}

/* Points that share a cell of the grid are drawn once, which bounds a long curve's size. */
static void draw_path(FILE *out, const struct line *line, struct scale x, struct scale y, bool dots)
{
    long last_x = -1, last_y = -1;

    fputs(dots ? " style=\"stroke-width:7;stroke-dasharray:none\" d=\"" : " d=\"", out);
    for (size_t i = 0; i < line->count; i++) {
        if (isnan(line->x[i]) || isnan(line->y[i])) {
            last_x = -1;
            continue;
        }

        long across = lround(PLOT_GRID * position(x, line->x[i]));
        long down = lround(PLOT_GRID * (1 - position(y, line->y[i])));

        if (across != last_x || down != last_y)
            fprintf(out, "%c%ld %ld%s", dots || last_x < 0 ? 'M' : 'L', across, down,
                    dots ? "h0" : "");
        last_x = across;
        last_y = down;
    }
    fputs("\"/>\n", out);
}

static void write_line_legend(FILE *out, const struct line_chart *chart)
{
    fputs("<ul class=\"legend\">", out);
    for (size_t i = 0; i < chart->count; i++)
        if (chart->lines[i].name) {
            fputs("<li><svg>", out);
            write_line_style(out, chart, i);
            html_printf(out, " d=\"M1 7H27\"/></svg>%s</li>", chart->lines[i].name);
        }
    fputs("</ul>", out);
}

void chart_lines(FILE *out, const struct line_chart *chart)
{
    struct scale x = { 0 }, y = { 0 };

    for (size_t i = 0; i < chart->count; i++) {
        scale_include(&x, chart->lines[i].x, chart->lines[i].count);
        scale_include(&y, chart->lines[i].y, chart->lines[i].count);
    }
    x = scale_for(chart->x, x);
    y = scale_for(chart->y, y);
    plot_begin(out, chart->square ? "square" : "wide", chart->title, chart->y, y);
    draw_axis(out, x, false);
    plot_grid_begin(out);
    for (size_t i = 0; i < chart->count; i++)
        for (int dots = 0; dots <= chart->lines[i].dots; dots++) {
            write_line_style(out, chart, i);
            draw_path(out, &chart->lines[i], x, y, dots);
        }
    fputs("</svg></svg></div>", out);
    if (chart->x.title)
        html_printf(out, "<p class=\"small across\">%s</p>", chart->x.title);
    write_line_legend(out, chart);
    fputs("</figure>\n", out);
}

static void name_bars(FILE *out, const struct bar_chart *chart)
{
    g_autofree struct chart_tick *ticks = g_new(struct chart_tick, chart->count);
    size_t longest = 0, count = 0;

    for (size_t i = 0; i < chart->count; i++)
        longest = MAX(longest, strlen(chart->names[i]));
    for (size_t i = 0; i < chart->count; i += 1 + chart->count * (longest + 2) / AXIS_CHARACTERS)
        ticks[count++] =
            (struct chart_tick){ ((double)i + 0.5) / (double)chart->count, chart->names[i] };
    plot_ticks(out, ticks, count);
}

void chart_bars(FILE *out, const struct bar_chart *chart)
{
    struct scale y = { 0 };
    double slot = 100 / (double)chart->count, width = fmin(0.72 * slot, 12);

    scale_include(&y, chart->values, chart->count);
    y = scale_for(chart->y, y);
    plot_begin(out, "wide", chart->title, chart->y, y);
    for (size_t i = 0; i < chart->count; i++) {
        double value = chart->values[i], left = slot * (double)i;
        double base = 100 * (1 - position(y, 0)), top = 100 * (1 - position(y, value));

        if (isnan(value)) {
            fprintf(out, "<rect class=\"hatched\" x=\"%.2f%%\" width=\"%.2f%%\" height=\"100%%\"/>",
                    left, slot);
            continue;
        }
        fprintf(out, "<rect class=\"bar\" x=\"%.2f%%\" y=\"%.2f%%\" width=\"%.2f%%\" ",
                left + (slot - width) / 2, fmin(base, top), width);
        html_printf(out, "height=\"%.2f%%\"><title>%s: %.4g</title></rect>\n", fabs(base - top),
                    chart->names[i], value);
    }
    name_bars(out, chart);
    fputs("</svg></div></figure>\n", out);
}
