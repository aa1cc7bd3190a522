/* Turns a sensor's stamps into times that rise steadily, and finds where its data breaks off.
 *
 * A stamp about one period after the last is believed. Samples that share a stamp, arrive in a
 * burst or fall slightly behind are spread evenly up to the stamp of the last of them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Stamps lie within this of 0, so that their differences fit. */
#define RETIME_MAX_STAMP (INT64_MAX / 2 - (INT64_C(1) << 48))

struct retimer {
    int64_t tolerance; /* the most missing time that is not a hole */
    int64_t period;    /* between samples, lately */
    int64_t burst;     /* how far the latest burst reached back from its stamp */
    bool running;
    int64_t time, stamp; /* of the run's last sample: as mended, and as it came */

    /* What the next period will be measured from. */
    int64_t measured_from;
    size_t measured_samples, measured_steps;
};

struct retimed {
    enum {
        RETIMED_WAIT,    /* the stamps so far settle nothing */
        RETIMED_SAMPLES, /* `count` stamps are now times; `missing` samples were lost before them */
        RETIMED_BREAK,   /* the run is over, and `count` samples belong to no run */
    } kind;
    size_t count, missing;
};

/* `period` is a guess, for runs too short to show their own. */
struct retimer retimer_new(int64_t period, int64_t tolerance);

/* Settles the first of the waiting stamps, in place. The caller removes `count` of them and calls
 * again. With `last`, no more stamps will follow and it never waits, unless there are none. */
struct retimed retime(struct retimer *self, int64_t *stamps, size_t count, bool last);

/* After this long without a sample, none that comes can belong to the run. */
int64_t retimer_patience(const struct retimer *self);

/* Whether a step between two runs is the clock's doing rather than the sensor's. */
bool retime_is_clock_jump(int64_t step, bool is_wall_clock);
