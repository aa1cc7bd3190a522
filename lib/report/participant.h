/* The sections of an episode report that are about one participant. */
#pragma once

#include <stdio.h>

#include "episode/diary.h"

struct participant {
    const GPtrArray *days; /* struct diary_day; at least one */
    const GPtrArray *classes;
    int level;         /* of the sections' headings */
    bool alone;        /* on the page */
    int64_t too_short; /* episodes up to this length are not listed */
};

/* The headline figures, each class's, and the time that was not observed. */
void participant_summary(FILE *out, const struct participant *participant);

/* Timelines, days, hours and episodes. */
void participant_details(FILE *out, const struct participant *participant);

/* The lengths of the days' episodes, as int64_t, shortest first. */
GArray *episode_lengths(const GPtrArray *days);
