/* What the charts share: their frame, axes and series. */
#pragma once

#include "report/chart.h"

/* Shapes are drawn on a grid of this many units each way, which is stretched over the plot. */
#define PLOT_GRID 2000

/* The number of series that page.css tells apart. */
#define PLOT_SERIES 6

void plot_figure_begin(FILE *out, const char *style, const char *title);
void plot_grid_begin(FILE *out);

/* Names along the bottom. Narrow screens show every other one of many. */
void plot_ticks(FILE *out, const struct chart_tick *ticks, size_t count);
