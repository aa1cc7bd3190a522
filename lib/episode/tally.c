#include "episode/tally.h"

#include <math.h>

#include "text/duration.h"

static bool begins_in(struct period inner, struct period outer)
{
    return inner.start >= outer.start && inner.start < outer.end;
}

void tally_add(struct tally *tally, const struct diary_day *day, struct period period, size_t class)
{
    for (guint i = 0; i < day->observed->len; i++)
        tally->observed += period_overlap(g_array_index(day->observed, struct period, i), period);
    for (guint i = 0; i < day->runs->len; i++) {
        const struct diary_run *run = &g_array_index(day->runs, struct diary_run, i);

        if (class == ANY_CLASS || class == run->class)
            tally->in_episodes += period_overlap(run->period, period);
        tally->episodes += class == run->class && run->first && begins_in(run->period, period);
    }
    for (guint i = 0; class == ANY_CLASS && i < day->episodes->len; i++)
        tally->episodes +=
            begins_in(g_array_index(day->episodes, struct diary_episode, i).period, period);
}

struct tally tally_day(const struct diary_day *day)
{
    struct tally tally = { 0 };

    tally_add(&tally, day, day->whole, ANY_CLASS);
    return tally;
}

struct tally tally_days(const GPtrArray *days, size_t class)
{
    struct tally tally = { 0 };

    for (guint i = 0; i < days->len; i++) {
        const struct diary_day *day = days->pdata[i];

        tally_add(&tally, day, day->whole, class);
    }
    return tally;
}

double tally_episodes_per_hour(struct tally tally)
{
    return tally.observed ? (double)tally.episodes * HOUR / (double)tally.observed : NAN;
}

double tally_minutes_per_hour(struct tally tally)
{
    return tally.observed ? 60 * (double)tally.in_episodes / (double)tally.observed : NAN;
}
