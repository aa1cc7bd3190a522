/* One input's samples, resampled at the times that all inputs share. Nothing is made up across a
 * hole: the points in it are left out. */
#pragma once

#include "stream/block.h"

/* The shared times. The first sample that any grid settles becomes the anchor. */
struct lattice {
    double rate;
    int64_t anchor; /* MISSING_INTEGER until then */
};

struct grid;

struct grid *grid_new(const struct header *in, struct lattice *lattice, int64_t max_hole,
                      GError **error);
void grid_free(struct grid *grid);

/* Call these only after grid_next gave NULL. A block must last until it does so again. */
void grid_start(struct grid *grid, double nominal_rate);
void grid_add(struct grid *grid, const struct block *in);
void grid_tick(struct grid *grid, int64_t time);
void grid_break(struct grid *grid);

/* Some more rows, with the input's columns, until the next call. NULL if it needs more input. */
const struct block *grid_next(struct grid *grid);

/* No later row is before this time, unless the clock jumps back. */
int64_t grid_horizon(const struct grid *grid);
