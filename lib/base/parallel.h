/* Independent tasks on several cores. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Returns false to abandon the tasks that have not started. */
typedef bool parallel_task(void *context, size_t index);

/* Runs task(context, 0) to task(context, count - 1) in any order, on `threads` threads (0: every
 * core that the process may use). Inside a task it runs on the calling thread alone. */
bool parallel_for(size_t count, size_t threads, parallel_task *task, void *context);
