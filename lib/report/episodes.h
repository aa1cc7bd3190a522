/* The page about a diary's episodes. */
#pragma once

#include <stdio.h>

#include "episode/diary.h"

struct episode_report {
    const char *title;
    const struct header *header; /* of the stream */
    const GPtrArray *classes;
    GTree *attributes; /* of an episode_input */
};

/* Begins the page, with its caveats. `days` holds struct diary_day; `failure` may be NULL. */
void episode_report_begin(FILE *out, const struct episode_report *report, const GPtrArray *days,
                          const char *failure);

/* Its sections. The caller may add more, and then calls page_end. */
void episode_report_write(FILE *out, const struct episode_report *report, const GPtrArray *days);
