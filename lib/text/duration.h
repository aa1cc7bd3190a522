/* Lengths of time, in nanoseconds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define MILLISECOND INT64_C(1000000)
#define SECOND (1000 * MILLISECOND)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)

/* 2s, 500ms, 1.5min, -3h, 1h30min, 10d. Only 0 may go without a unit. */
bool duration_parse(const char *text, int64_t *duration);

/* For people, to about three figures: "250 ms", "12.5 s", "3 min 20 s", "2 h 5 min". */
char *duration_describe(int64_t duration);

static inline double seconds_of(int64_t duration)
{
    return (double)duration / (double)SECOND;
}
