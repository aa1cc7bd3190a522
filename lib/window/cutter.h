/* Cuts an even grid into windows and sends them, holding back those that may turn out to be from a
 * sensor that nobody wears. Points of the grid are numbered from 0, across runs. */
#pragma once

#include "signal/series.h"
#include "stage/stage.h"
#include "window/carried.h"

enum { WINDOW_T, WINDOW_T_END }; /* the samples are the last column */

struct window_settings {
    double rate;
    size_t length, hop; /* in points */
    int64_t max_hole;
    int64_t not_worn; /* 0 keeps all windows */
    double noise;
};

struct cutter;

/* `in_g` says which of the signals are accelerations. */
struct cutter *cutter_new(struct stage *stage, struct window_settings settings, size_t signals,
                          const bool *in_g, struct carried *carried);
void cutter_free(struct cutter *self);

/* Where new points go. Call cutter_cut after adding some. */
struct series *cutter_grid(struct cutter *self);
void cutter_cut(struct cutter *self);

/* The number that the next point will have. */
int64_t cutter_next_point(const struct cutter *self);

/* The next point is at `origin`, and no window reaches back from it. */
void cutter_start_run(struct cutter *self, int64_t origin);
void cutter_end_run(struct cutter *self);

/* Sends a gap, after the windows that came before it. */
void cutter_gap(struct cutter *self, struct gap gap);

/* Settles and sends all that is held, at the end of a segment. */
void cutter_finish(struct cutter *self);

/* The earliest start of a window or gap still to be sent, given that of any later run. Time not
 * worn is sent a minute at a time, so that it does not hold a live stream back. */
int64_t cutter_horizon(struct cutter *self, int64_t next_run);

/* Tells the user why rows are absent, since most sinks show no gaps. */
void cutter_explain_losses(const struct cutter *self);
