/* Sums over parts of a diary's days. An episode counts where it begins, and its time where it
 * passes. */
#pragma once

#include "episode/diary.h"

#define ANY_CLASS SIZE_MAX

struct tally {
    int64_t observed, in_episodes;
    size_t episodes;
};

void tally_add(struct tally *tally, const struct diary_day *day, struct period period,
               size_t class);

struct tally tally_day(const struct diary_day *day);
struct tally tally_days(const GPtrArray *days, size_t class);

/* These two are NaN if no time was observed. */
double tally_episodes_per_hour(struct tally tally);
double tally_minutes_per_hour(struct tally tally);
