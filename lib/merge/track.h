/* One input of a merge, as rows in order of time on the merged clock. */
#pragma once

#include "merge/regrid.h"
#include "stream/frame.h"

#define NEVER INT64_MAX

enum track_kind {
    TRACK_SAMPLES, /* resampled */
    TRACK_ROWS,    /* windows and the like: each row pairs with the others' nearest */
    TRACK_MARKERS, /* each row holds until the next, or until its t_end */
};

/* Where one of the input's columns goes. */
struct placement {
    size_t from, to;
    size_t offset; /* in bytes, within a row of the output's column */
    bool shared;   /* other inputs fill the same cells, and the first with a value wins */
};

struct track {
    const char *name;
    const struct header *header;
    struct header *assumed;           /* stands for the header of an input that started late */
    const struct header *late_header; /* until it is compared with the assumed one */
    enum track_kind kind;
    size_t time_column, end_column; /* t, and t_end or NO_COLUMN */
    GArray *placements;
    struct regrid *grid;

    bool has_fixed_offset;
    int64_t offset;
    struct segment *segment;      /* NULL until it joins the present recording */
    struct segment *next_segment; /* it is parked before this one */
    bool joins;                   /* which goes on with the present recording */
    bool ended, silent;
    bool after_segment; /* no row has been used since its segment began */
    bool turned_back;   /* it is parked, since its next row is long past */
    int64_t step_limit; /* or, after a shorter step, until the others pass this time */
    int64_t last_sent;  /* the time of its last row since the output last went back */

    const struct block *rows; /* NULL, or has rows from `next` on */
    size_t next;
    int64_t horizon; /* rows still to come are no earlier */
    GArray *gaps;    /* that the output has not passed */

    struct block *marker; /* the row that holds, if any */
    int64_t marker_until;
    bool marker_shown;

    bool used, met_another;
    int64_t dropped; /* rows */
};

void track_clear(struct track *track);

/* Goes on to its next segment. */
void track_join(struct track *track);

/* Forgets its segment, at the end of a recording. */
void track_leave(struct track *track);

/* Call these when it has no rows. They shift the frame to the merged clock. */
void track_take(struct track *track, struct frame *frame);
void track_break(struct track *track);

void track_advance(struct track *track, size_t rows);

static inline const int64_t *track_times(const struct track *track)
{
    return block_i64(track->rows, track->time_column, track->next);
}

/* Whether it has nothing more for the present recording. */
static inline bool track_is_done(const struct track *track)
{
    return track->turned_back ||
           (!track->rows && (track->ended || (track->next_segment && !track->joins)));
}

static inline bool track_hides_marker(const struct track *track)
{
    return track->marker && track->marker->rows > 0 && !track->marker_shown;
}

/* The earliest time that it may yet give a row, leaving aside a silent input. */
int64_t track_bound(const struct track *track);

/* Makes the next row the marker that holds. */
void track_hold_marker(struct track *track);

/* Copies `count` of its rows, or its marker, into rows of the output. */
void track_copy(const struct track *track, struct block *out, size_t first, size_t count);
