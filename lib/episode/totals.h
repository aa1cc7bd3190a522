/* Sums over parts of a diary's days. An episode counts where it begins, and its time where it
 * passes. */
#pragma once

#include "episode/diary.h"

#define ANY_CLASS SIZE_MAX

struct totals {
    int64_t observed, in_episodes;
    size_t episodes;
};

void totals_add(struct totals *totals, const struct diary_day *day, struct period period,
                size_t class);

struct totals totals_of_day(const struct diary_day *day);
struct totals totals_of_days(const GPtrArray *days, size_t class);

/* These two are NaN if no time was observed. */
double totals_episodes_per_hour(struct totals totals);
double totals_minutes_per_hour(struct totals totals);
