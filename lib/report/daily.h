/* A folder with a page for each participant's day, written as a diary fills. No page of an earlier
 * run is ever replaced. report-sink(1) gives the files' names. */
#pragma once

#include "report/episodes.h"

struct daily_pages;

struct daily_pages *daily_pages_open(const char *folder, GError **error);
void daily_pages_free(struct daily_pages *pages);

/* Writes the days that are over and takes them out of the diary. */
bool daily_pages_turn(struct daily_pages *pages, const struct episode_report *report,
                      struct diary *diary, GError **error);

/* Saves today's page, if that is worth it and it was not saved in the last second. */
bool daily_pages_save(struct daily_pages *pages, const struct episode_report *report,
                      const struct diary *diary, GError **error);

/* Writes the rest. After a failure it stays partial. */
bool daily_pages_finish(struct daily_pages *pages, const struct episode_report *report,
                        struct diary *diary, const char *failure, GError **error);
