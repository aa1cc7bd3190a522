#include "report/tallies.h"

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

void tally_minutes_cell(FILE *out, struct tally tally)
{
    amount_cell(out, tally.observed ? seconds_of(tally.in_episodes) / 60 : NAN);
}

void tally_count_cells(FILE *out, struct tally tally)
{
    table_number(out, tally.observed ? (double)tally.episodes : NAN, 0);
    amount_cell(out, tally_episodes_per_hour(tally));
    tally_minutes_cell(out, tally);
    amount_cell(out, tally_minutes_per_hour(tally));
}

void tally_cells(FILE *out, struct tally tally)
{
    duration_cell(out, tally.observed);
    tally_count_cells(out, tally);
}

void tally_charts(FILE *out, const struct tally *tallies, const char *const *names, size_t count)
{
    g_autofree double *episodes = g_new(double, count);
    g_autofree double *minutes = g_new(double, count);
    size_t charted = 0;

    for (size_t i = 0; i < count; i++) {
        bool enough = tallies[i].observed >= LEAST_CHARTED;

        episodes[i] = enough ? tally_episodes_per_hour(tallies[i]) : NAN;
        minutes[i] = enough ? tally_minutes_per_hour(tallies[i]) : NAN;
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
