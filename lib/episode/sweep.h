/* Moves along one recording's classified rows, giving each moment to exactly one row or one gap,
 * and tells a listener of the episodes and of the time observed. */
#pragma once

#include "episode/finder.h"
#include "stream/frame.h"

#define GAP_NO_DATA "no data"
#define GAP_NOT_LABELLED "not labelled"

/* The events of an episodes stream, in order. From a recording's first tick or gap to its last,
 * all time outside the gaps was observed. Each callback but `run` is optional. */
struct episode_listener {
    void (*recording)(void *context, const struct segment *segment);
    void (*run)(void *context, const struct run *run);
    void (*gap)(void *context, const struct gap *gap);
    void (*tick)(void *context, int64_t time);
};

/* Set the first five fields and the finder's rules, and zero the rest. */
struct sweep {
    const struct episode_listener *listener;
    void *context;
    bool windows;     /* rows have an end; otherwise each lasts until the next */
    int64_t hop;      /* between windows; 0 if unknown */
    int64_t max_step; /* between samples, and of a clock that wavers backwards */
    struct episode_finder finder;

    bool started, unbroken;
    struct run row; /* the latest */
    int64_t period; /* what a last sample stands for */
    int64_t last_step;
    int64_t now;            /* all time before it is accounted for */
    int64_t ticked;         /* the latest tick sent */
    int64_t unlabelled_for; /* the time before `now` that waits to be sent as a gap */
};

/* Starts a recording. `rate` is its nominal one, or 0. */
void sweep_begin(struct sweep *sweep, double rate);

/* A sample's end is its start. */
void sweep_row(struct sweep *sweep, int64_t start, int64_t end, size_t class);

/* Comes before each gap and at the end of a recording. */
void sweep_break(struct sweep *sweep);

void sweep_gap(struct sweep *sweep, struct gap gap);
void sweep_tick(struct sweep *sweep, int64_t time);
