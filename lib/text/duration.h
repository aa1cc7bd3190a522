/* Lengths of time, in nanoseconds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define MILLISECOND INT64_C(1000000)
#define SECOND (1000 * MILLISECOND)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)

/* Readers refuse times further out, which could overflow later sums and differences. */
#define TIME_LIMIT (INT64_MAX / 2)

/* From 1990 to 2100: more likely a date than a count from some start. */
static inline bool is_unix_time(double seconds)
{
    return seconds > 631152000.0 && seconds < 4102444800.0;
}

/* 2s, 500ms, 1.5min, -3h, 1h30min, 10d. Only 0 may go without a unit. */
bool duration_parse(const char *text, int64_t *duration);

/* For people, to about three figures: "250 ms", "12.5 s", "3 min 20 s", "2 h 5 min". */
char *duration_describe(int64_t duration);

static inline double seconds_of(int64_t duration)
{
    return (double)duration / (double)SECOND;
}
