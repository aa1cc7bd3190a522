/* The units of a stream: sets of rows that depend on each other, such as one participant's. Folds
 * keep each unit whole, and intervals are taken over units. */
#pragma once

#include "evaluate/outcomes.h"
#include "evaluate/roster.h"

/* From the most wanted to the last resort. */
enum unit_kind {
    UNIT_GROUP = ORIGIN_GROUP, /* asked for by its column */
    UNIT_PARTICIPANT = ORIGIN_PARTICIPANT,
    UNIT_VISIT = ORIGIN_VISIT,
    UNIT_RECORDING = ORIGIN_RECORDING,
    UNIT_STRETCH, /* of time: stretch k is the kth part of every recording */
    UNIT_ROW,
};

struct units {
    const struct roster *roster;
    enum unit_kind kind;
    size_t rows, count;
    uint32_t *of_row;
    char **names;            /* NULL for stretches and rows */
    size_t labelled;         /* units that have a labelled row */
    size_t labelled_rows;    /* equal to `labelled` if rows are independent */
    size_t participants;     /* that are named and have a labelled row */
    size_t recordings;       /* that have a labelled row */
    uint32_t *chronological; /* the rows, by recording and then by time */
};

/* Chooses the widest units that the rows allow. `classes` has each row's class, or NO_CLASS. */
struct units *units_new(struct roster *roster, const uint32_t *classes, size_t class_count,
                        size_t stretches, GError **error);
void units_free(struct units *units);
DEFINE_OWNED(units, units_free)

/* Gives outcomes that hold every row their units, and drops those without a label. */
void units_apply(const struct units *units, struct outcomes *outcomes);

/* "participant" or "participants", "stretch of time" and so on. */
const char *units_noun(const struct units *units, bool plural);
