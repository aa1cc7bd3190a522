#include "stage/pace.h"

#include <time.h>

enum { LONGEST_SLEEP_US = 200000 };

void pace_wait(struct stage *stage, struct pace *pace, int64_t time)
{
    if (!pace->started)
        *pace = (struct pace){ true, time, g_get_monotonic_time() };

    int64_t due = pace->first_moment + (time / 1000 - pace->first_time / 1000);

    for (int64_t left; stage_running(stage) && (left = due - g_get_monotonic_time()) > 0;) {
        stage_flush(stage);
        nanosleep(&(struct timespec){ .tv_nsec = 1000 * MIN(left, LONGEST_SLEEP_US) }, NULL);
    }
}
