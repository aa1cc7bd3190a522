/* Labels as they might have been, had they nothing to do with the features.
 *
 * Rows nest in recordings, recordings in participants, and participants in units. Labels are
 * moved at the widest level where they are constant, so they keep their dependence: whole units
 * exchange labels freely, and anything narrower is rotated in time within the level above it. */
#pragma once

#include "base/random.h"
#include "evaluate/units.h"

enum permutation_level {
    PERMUTE_UNITS,
    PERMUTE_PARTICIPANTS,
    PERMUTE_RECORDINGS,
    PERMUTE_ROWS,
};

struct permuter;

/* `classes` must outlive it. */
struct permuter *permuter_new(const struct units *units, const uint32_t *classes);
void permuter_free(struct permuter *permuter);
DEFINE_OWNED(permuter, permuter_free)

enum permutation_level permuter_level(const struct permuter *permuter);

/* Writes a class for every row. Rows without a label stay so. */
void permuter_draw(const struct permuter *permuter, struct random *random, uint32_t *classes);

/* 0 to count - 1, shuffled. Free it with g_free. */
uint32_t *random_order(size_t count, struct random *random);
