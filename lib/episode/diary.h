/* What happened on each local day of each recording: the time observed, the gaps and the episodes.
 * It is fed the events of an episode_listener. */
#pragma once

#include "episode/sweep.h"

#define DIARY_MAX_DAYS 20000

struct period {
    int64_t start, end;
};

struct diary_gap {
    struct period period;
    const char *reason;
};

struct diary_run {
    struct period period; /* cut at midnight */
    size_t class;
    bool first; /* of its class in its episode */
};

/* It is kept whole, in the day on which it begins. */
struct diary_episode {
    struct period period;
    int64_t number, length; /* the length leaves out pauses between classes */
    char *classes;
};

/* On a relative clock, a day is 24 hours from the start. */
struct diary_day {
    struct segment *segment;
    size_t recording; /* from 1 */
    int64_t origin;   /* what a relative clock's times are counted from */
    int64_t date;     /* in days since 1970, or since the origin */
    struct period whole, recorded;
    GArray *observed, *gaps, *runs, *episodes; /* of struct period and the three above */
    GStringChunk *reasons;
    size_t clock_jumps;
};

struct diary {
    GPtrArray *days; /* in the order that they began */
    bool overfull;   /* days beyond DIARY_MAX_DAYS were left out */
    size_t runs;     /* entered so far */
    bool started;
    int64_t now; /* once started, all that came before it has been entered */

    const GPtrArray *classes;
    struct segment *segment;
    size_t recordings;
    int64_t origin, episode;
    struct diary_day *episode_day;
    GArray *episode_classes;
};

/* `classes` names the runs' classes, and must outlive the diary. */
struct diary *diary_new(const GPtrArray *classes);
void diary_free(struct diary *diary);

void diary_recording(struct diary *diary, const struct segment *segment);
void diary_run(struct diary *diary, const struct run *run);
void diary_gap(struct diary *diary, const struct gap *gap);
void diary_tick(struct diary *diary, int64_t time);

/* Removes and returns the days that share a participant and date with this one. */
GPtrArray *diary_take_date(struct diary *diary, const struct diary_day *day);

/* Whether `now` lies on this day's date, for its participant. */
bool diary_is_today(const struct diary *diary, const struct diary_day *day);

/* What a clock on the wall showed, or the time since the origin. */
int64_t diary_wall_time(const struct diary_day *day, int64_t time);

static inline int64_t period_overlap(struct period a, struct period b)
{
    return MAX(0, MIN(a.end, b.end) - MAX(a.start, b.start));
}
