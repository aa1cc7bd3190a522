/* The usable rows of a samples stream, waiting for their stamps to be settled. */
#pragma once

#include "signal/series.h"
#include "window/carried.h"

struct intake {
    size_t time_column;
    size_t *columns;  /* of the signals */
    bool has_gravity; /* so that a row of zeros is a sleeping logger's, and no sample */
    struct series values;
    GArray *stamps; /* int64_t: the last `values.count` are waiting */
};

/* Finds the time and the signals. Close it even if this fails. */
bool intake_open(struct intake *self, const struct header *in, GError **error);
void intake_close(struct intake *self);

/* Takes some rows from `first` on, but none that lacks a stamp or a finite value of each signal.
 * Returns the row to go on from. */
size_t intake_add(struct intake *self, const struct block *in, size_t first,
                  struct carried *carried);

static inline int64_t *intake_stamps(const struct intake *intake)
{
    return (int64_t *)(void *)intake->stamps->data + (intake->stamps->len - intake->values.count);
}

static inline void intake_drop(struct intake *intake, size_t count)
{
    series_drop(&intake->values, count);
}
