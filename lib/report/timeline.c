#include <math.h>

#include "report/html.h"
#include "report/plot.h"

static const char *const ground_styles[GROUND_COUNT] = { "plain", "hatched", "dotted" };

struct cells {
    long first, last;
};

/* Joins the next marks of a kind that touch on the grid, so that a drawing's size is bounded
 * however many there are. Each covers at least one cell. */
static bool next_cells(const struct timeline_mark *marks, size_t count, size_t kind, size_t *next,
                       struct cells *cells)
{
    bool found = false;

    for (; *next < count; ++*next) {
        if (marks[*next].kind != kind)
            continue;

        long first = MIN(lround(PLOT_GRID * CLAMP(marks[*next].start, 0, 1)), PLOT_GRID - 1);
        long last = MAX(lround(PLOT_GRID * CLAMP(marks[*next].end, 0, 1)), first + 1);

        if (found && (first > cells->last || first < cells->first))
            break;
        *cells = found ? (struct cells){ cells->first, MAX(last, cells->last) }
                       : (struct cells){ first, last };
        found = true;
    }
    return found;
}

/* The ground is placed in percent, because the stretched grid would distort its patterns. */
static void draw_ground(FILE *out, const struct timeline *timeline, enum ground kind)
{
    struct cells cells;

    for (size_t next = 0;
         next_cells(timeline->ground, timeline->ground_count, kind, &next, &cells);)
        fprintf(out, "<rect class=\"%s\" x=\"%g%%\" width=\"%g%%\" height=\"100%%\"/>",
                ground_styles[kind], 100.0 * (double)cells.first / PLOT_GRID,
                100.0 * (double)(cells.last - cells.first) / PLOT_GRID);
}

/* A mark's outline keeps its width on any screen, so the briefest still shows. */
static void draw_lane(FILE *out, const struct timeline *timeline, size_t lane)
{
    double height = PLOT_GRID / (double)timeline->lane_count;
    long top = lround(height * ((double)lane + 0.17)), tall = lround(0.66 * height);
    struct cells cells;

    fprintf(out, "<path class=\"lane s%zu\" d=\"", lane % PLOT_SERIES);
    for (size_t next = 0; next_cells(timeline->marks, timeline->mark_count, lane, &next, &cells);)
        fprintf(out, "M%ld %ldv%ldH%ldV%ldz", cells.first, top, tall, cells.last, top);
    fputs("\"/>\n", out);
}

void chart_timeline(FILE *out, const struct timeline *timeline)
{
    plot_figure_begin(out, "timeline", timeline->title);
    fputs("<ul>", out);
    for (size_t lane = 0; lane < timeline->lane_count; lane++)
        html_printf(out, "<li>%s</li>", timeline->lanes[lane]);
    html_printf(out, "</ul><div class=\"plot\"><svg role=\"img\" aria-label=\"Timeline: %s\">",
                timeline->title);
    draw_ground(out, timeline, GROUND_HATCHED);
    draw_ground(out, timeline, GROUND_DOTTED);
    draw_ground(out, timeline, GROUND_PLAIN);
    for (size_t i = 0; i < timeline->tick_count; i++)
        fprintf(out, "<line class=\"rule\" x1=\"%.2f%%\" x2=\"%.2f%%\" y2=\"100%%\"/>",
                100 * timeline->ticks[i].position, 100 * timeline->ticks[i].position);
    plot_ticks(out, timeline->ticks, timeline->tick_count);
    plot_grid_begin(out);
    for (size_t lane = 0; lane < timeline->lane_count; lane++)
        draw_lane(out, timeline, lane);
    fputs("</svg></svg></div></figure>\n", out);
}

void chart_timeline_legend(FILE *out, const char *const meanings[GROUND_COUNT])
{
    fputs("<ul class=\"legend\">", out);
    for (enum ground kind = 0; kind < GROUND_COUNT; kind++)
        if (meanings[kind])
            html_printf(out,
                        "<li><svg class=\"swatch\"><rect class=\"%s\" width=\"100%%\" "
                        "height=\"100%%\"/></svg>%s</li>",
                        ground_styles[kind], meanings[kind]);
    fputs("</ul>\n", out);
}
