/* Charts on a page (report/page.h). They stretch to any width while their text keeps its size.
 * Series differ in position or dash as well as in colour, so they read in black and white. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

struct axis {
    const char *title; /* or NULL */
    double min, max;   /* if they are equal, round figures that hold the data and zero */
};

/* ---- Lines, such as ROC curves or a measure over visits ---- */

struct line {
    const char *name;    /* for the legend; NULL for none */
    const double *x, *y; /* a NaN breaks the line */
    size_t count;
    bool dots;      /* marks each point */
    bool reference; /* a faint guide, such as chance */
};

struct line_chart {
    const char *title;
    struct axis x, y;
    const struct line *lines;
    size_t count;
    bool square;
};

void chart_lines(FILE *out, const struct line_chart *chart);

/* ---- Upright bars. As many of their names are shown as fit. ---- */

struct bar_chart {
    const char *title;
    struct axis y;
    const char *const *names;
    const double *values; /* NaN is hatched, as not measured */
    size_t count;
};

void chart_bars(FILE *out, const struct bar_chart *chart);

/* ---- A timeline: lanes of marks. Positions run from 0 at the left to 1 at the right. ---- */

struct chart_tick {
    double position;
    const char *name;
};

struct timeline_mark {
    double start, end;
    size_t kind; /* of a mark, its lane; of a stretch of ground, an enum ground */
};

/* Where they overlap, dots cover hatching and plain ground covers both. */
enum ground { GROUND_PLAIN, GROUND_HATCHED, GROUND_DOTTED, GROUND_COUNT };

struct timeline {
    const char *title;
    const char *const *lanes;
    size_t lane_count;
    const struct timeline_mark *marks, *ground; /* each is drawn smallest when in order */
    size_t mark_count, ground_count;
    const struct chart_tick *ticks;
    size_t tick_count;
};

void chart_timeline(FILE *out, const struct timeline *timeline);

/* Says what each kind of ground means. A NULL leaves that kind out. */
void chart_timeline_legend(FILE *out, const char *const meanings[GROUND_COUNT]);
