/* Whose each row of a stream is, and when it was recorded: all that decides which rows depend on
 * each other. */
#pragma once

#include "model/vocabulary.h"
#include "stream/segment.h"

/* The first three are read from columns, and are NO_WORD where a row has no value. */
enum origin_key {
    ORIGIN_GROUP,
    ORIGIN_PARTICIPANT,
    ORIGIN_VISIT,
    ORIGIN_RECORDING, /* a segment's rows of one participant and visit */
    ORIGIN_KEY_COUNT,
};

struct origin {
    uint32_t keys[ORIGIN_KEY_COUNT];
    uint32_t run;      /* changes at each break in the data */
    double start, end; /* t and t_end in seconds; NaN without a time */
};

struct roster {
    GArray *rows; /* struct origin */
    const char *group_column;
    struct vocabulary *values[ORIGIN_KEY_COUNT];

    size_t columns[ORIGIN_RECORDING], start_column, end_column;
    uint32_t segment_keys[ORIGIN_RECORDING]; /* for rows that have none of their own */
    uint32_t segments, runs;
    bool relative; /* some recording counts time from a start of its own */
};

/* `group_column` may be NULL. */
struct roster *roster_new(const struct header *in, const char *group_column, GError **error);
void roster_free(struct roster *roster);
DEFINE_OWNED(roster, roster_free)

/* For on_segment, on_break and each row of on_block. */
void roster_segment(struct roster *roster, const struct segment *segment);
void roster_break(struct roster *roster);
void roster_add(struct roster *roster, const struct block *block, size_t row);

/* Makes one recording of those that overlap in time for one participant and visit, such as two
 * wrists', since they show the same behaviour. */
void roster_join_simultaneous(struct roster *roster);

static inline const struct origin *roster_at(const struct roster *roster, size_t row)
{
    return &g_array_index(roster->rows, struct origin, row);
}
