#include "stage/progress.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

enum { FIRST_DELAY_US = 500000, REDRAW_US = 100000, BAR_WIDTH = 24 };

static GMutex lock;
static int64_t next_drawing;
static bool drawn;

static void draw(const char *name, const char *activity, double done, double total)
{
    static const char filled[BAR_WIDTH + 1] = "########################";
    double share = total > 0 ? CLAMP(done / total, 0, 1) : 0;

    /* The cursor returns to the margin, so that other stages' lines overwrite the bar. */
    if (total > 0)
        fprintf(stderr, "\r%s: %.32s [%-*.*s] %3.0f%%\033[K\r", name, activity, BAR_WIDTH,
                (int)(share * BAR_WIDTH), filled, 100 * share);
    else
        fprintf(stderr, "\r%s: %.32s %.0f\033[K\r", name, activity, done);
    drawn = true;
}

void progress_show(const char *name, const char *activity, double done, double total)
{
    int64_t now = g_get_monotonic_time();

    if (!g_mutex_trylock(&lock))
        return;
    if (next_drawing == 0) {
        next_drawing = isatty(STDERR_FILENO) ? now + FIRST_DELAY_US : INT64_MAX;
    } else if (now >= next_drawing) {
        next_drawing = now + REDRAW_US;
        draw(name, activity, done, total);
    }
    g_mutex_unlock(&lock);
}

void progress_clear(void)
{
    g_mutex_lock(&lock);
    if (drawn)
        fputs("\r\033[K", stderr);
    drawn = false;
    g_mutex_unlock(&lock);
}
