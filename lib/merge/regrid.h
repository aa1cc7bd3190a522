/* One input's samples, resampled at the times that all inputs share. Nothing is made up across a
 * hole: the points in it are left out. */
#pragma once

#include "stream/block.h"

/* The shared times. The first sample that any grid settles becomes the anchor. */
struct lattice {
    double rate;
    int64_t anchor; /* MISSING_INTEGER until then */
};

struct regrid;

struct regrid *regrid_new(const struct header *in, struct lattice *lattice, int64_t max_hole,
                          GError **error);
void regrid_free(struct regrid *self);

/* Call these only after regrid_next gave NULL. A block must last until it does so again. */
void regrid_start(struct regrid *self, double nominal_rate);
void regrid_add(struct regrid *self, const struct block *in);
void regrid_tick(struct regrid *self, int64_t time);
void regrid_break(struct regrid *self);

/* Some more rows, with the input's columns, until the next call. NULL if it needs more input. */
const struct block *regrid_next(struct regrid *self);

/* No later row is before this time, unless the clock jumps back. */
int64_t regrid_horizon(const struct regrid *self);
