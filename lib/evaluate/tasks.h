/* Parallel tasks that can fail, and whose progress adds up. Tasks may run tasks of their own. */
#pragma once

#include "learn/learner.h"

typedef bool watched_task(void *context, size_t index, const struct fit_watcher *watcher,
                          GError **error);

/* As parallel_for. `watcher` may be NULL. The error is that of the first task that failed. */
bool tasks_run(size_t count, size_t threads, watched_task *task, void *context,
               const struct fit_watcher *watcher, GError **error);

/* The stretch from `start` to `end` of some work that runs from 0 to 1. */
struct work_part {
    const struct fit_watcher *whole;
    double start, end;
};

/* `part` must outlive the watcher. */
struct fit_watcher work_part_watcher(struct work_part *part);
