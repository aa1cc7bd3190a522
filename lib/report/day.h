/* The parts of an episode report that show one day of one recording. */
#pragma once

#include <stdio.h>

#include "episode/totals.h"
#include "text/duration.h"

/* A date in a format of g_date_time_format, or "Day 2" on a relative clock. */
char *day_date(const struct diary_day *day, const char *format);

/* "14:05", or "14:05:09". */
char *day_time(const struct diary_day *day, int64_t time, bool seconds);

void day_timeline(FILE *out, const struct diary_day *day, const GPtrArray *classes,
                  struct period shown, const char *title);

/* The hour of the wall clock in which the day's recording starts. */
struct period day_first_hour(const struct diary_day *day);

static inline struct period next_hour(struct period hour)
{
    return (struct period){ hour.end, hour.end + HOUR };
}

void day_hour_table(FILE *out, const struct diary_day *day, const GPtrArray *classes);

/* Lists the episodes that are longer than `too_short`. */
void day_episode_table(FILE *out, const struct diary_day *day, int64_t too_short);
