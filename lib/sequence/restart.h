/* Where one sequence of rows ends and the next begins. */
#pragma once

#include "stage/options.h"
#include "stream/block.h"
#include "stream/segment.h"

enum restart_rule { RESTART_GAP, RESTART_VISIT, RESTART_SUBJECT };

/* Start from all zeros. */
struct restarts {
    int rule;
    size_t columns[2]; /* subject and visit, or NO_COLUMN where the segment names them */
    char *names[2];    /* of the sequence so far */
    bool due, in_new_segment;
};

/* --restart, as a group of options that fills an int. */
extern const struct option_spec restart_options[];

/* For on_header, on_gap, on_segment and on_close. */
void restarts_begin(struct restarts *restarts, const struct header *in);
void restarts_gap(struct restarts *restarts);
void restarts_segment(struct restarts *restarts);
void restarts_clear(struct restarts *restarts);

/* Whether a sequence begins at row `first`. `*end` is the next row at which to ask. */
bool restarts_at(struct restarts *restarts, const struct segment *segment,
                 const struct block *block, size_t first, size_t *end);
