/* The work of merge(1). */
#pragma once

#include "merge/feed.h"
#include "merge/track.h"

struct merge_settings {
    double rate; /* 0: the highest of the inputs' */
    int64_t max_hole, patience;
    char **offsets; /* NAME=DURATION */
};

struct merger {
    struct stage *stage;
    struct merge_settings settings;
    struct feeds *feeds;
    struct track *tracks, *end;

    /* The present recording. */
    bool begun;
    struct lattice lattice; /* its rate is 0 unless the inputs are samples */
    int64_t period;         /* between rows, or 0 if they are not regular */
    int64_t position;       /* the earliest time in the last row, or MISSING_INTEGER */
    int64_t covered;        /* the end of the last row */
    int64_t last_tick;
};

bool merge_streams(struct stage *stage, struct merge_settings settings, GError **error);

/* ---- Shared by the files of the merger ---- */

/* Starts a merged segment from those that the tracks are parked before. */
bool merger_begin_recording(struct merger *self, GError **error);

/* A track's new segment either goes on with the present recording, or parks it. */
bool merger_take_segment(struct merger *self, struct track *track, const struct segment *segment,
                         GError **error);

/* Lets the next row have any time. */
void merger_rewind(struct merger *self);

/* Sends some rows and returns NULL, or returns the track whose next frame it needs first. With
 * neither to do, it sets `idle`. */
struct track *merger_send_rows(struct merger *self, bool *idle);
