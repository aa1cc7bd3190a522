#include "report/rates.h"

#include <math.h>

#include "report/chart.h"
#include "report/page.h"
#include "report/table.h"
#include "text/duration.h"

/* A rate from less time than this would tower over the others by chance. */
#define LEAST_CHARTED (5 * MINUTE)

void duration_cell(FILE *out, int64_t duration)
{
    g_autofree char *text = duration_describe(duration);

    table_cell(out, "%s", text);
}

static void amount_cell(FILE *out, double value)
{
    table_number(out, value, value > 0 && value < 0.05 ? 2 : 1);
}

void rates_minutes_cell(FILE *out, struct totals totals)
{
    amount_cell(out, totals.observed ? seconds_of(totals.in_episodes) / 60 : NAN);
}

void rates_count_cells(FILE *out, struct totals totals)
{
    table_number(out, totals.observed ? (double)totals.episodes : NAN, 0);
    amount_cell(out, totals_episodes_per_hour(totals));
    rates_minutes_cell(out, totals);
    amount_cell(out, totals_minutes_per_hour(totals));
}

void rates_cells(FILE *out, struct totals totals)
{
    duration_cell(out, totals.observed);
    rates_count_cells(out, totals);
}

void rates_charts(FILE *out, const struct totals *series, const char *const *names, size_t count)
{
    g_autofree double *episodes = g_new(double, count);
    g_autofree double *minutes = g_new(double, count);
    size_t charted = 0;

    for (size_t i = 0; i < count; i++) {
        bool enough = series[i].observed >= LEAST_CHARTED;

        episodes[i] = enough ? totals_episodes_per_hour(series[i]) : NAN;
        minutes[i] = enough ? totals_minutes_per_hour(series[i]) : NAN;
        charted += enough;
    }
    if (charted < 3)
        return;
    page_row_begin(out);
    chart_bars(out, &(struct bar_chart){ .title = "Episodes per observed hour",
                                         .names = names,
                                         .values = episodes,
                                         .count = count });
    chart_bars(out, &(struct bar_chart){ .title = "Minutes in episodes per observed hour",
                                         .names = names,
                                         .values = minutes,
                                         .count = count });
    page_row_end(out);
    if (charted < count)
        page_small_print(out, "Hatched: observed for less than %d minutes, too little for a rate.",
                         (int)(LEAST_CHARTED / MINUTE));
}
