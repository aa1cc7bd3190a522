#include "episode/totals.h"

#include <math.h>

#include "text/duration.h"

static bool begins_in(struct period inner, struct period outer)
{
    return inner.start >= outer.start && inner.start < outer.end;
}

void totals_add(struct totals *totals, const struct diary_day *day, struct period period,
                size_t class)
{
    for (guint i = 0; i < day->observed->len; i++)
        totals->observed += period_overlap(g_array_index(day->observed, struct period, i), period);
    for (guint i = 0; i < day->runs->len; i++) {
        const struct diary_run *run = &g_array_index(day->runs, struct diary_run, i);

        if (class == ANY_CLASS || class == run->class)
            totals->in_episodes += period_overlap(run->period, period);
        totals->episodes += class == run->class && run->first && begins_in(run->period, period);
    }
    for (guint i = 0; class == ANY_CLASS && i < day->episodes->len; i++)
        totals->episodes +=
            begins_in(g_array_index(day->episodes, struct diary_episode, i).period, period);
}

struct totals totals_of_day(const struct diary_day *day)
{
    struct totals totals = { 0 };

    totals_add(&totals, day, day->whole, ANY_CLASS);
    return totals;
}

struct totals totals_of_days(const GPtrArray *days, size_t class)
{
    struct totals totals = { 0 };

    for (guint i = 0; i < days->len; i++) {
        const struct diary_day *day = days->pdata[i];

        totals_add(&totals, day, day->whole, class);
    }
    return totals;
}

double totals_episodes_per_hour(struct totals totals)
{
    return totals.observed ? (double)totals.episodes * HOUR / (double)totals.observed : NAN;
}

double totals_minutes_per_hour(struct totals totals)
{
    return totals.observed ? 60 * (double)totals.in_episodes / (double)totals.observed : NAN;
}
