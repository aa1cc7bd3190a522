/* Picks the features that look best for a split, from a few rows and a few cuts of each. With many
 * features, searching only those in full takes a fraction of the time and gives as good a forest.
 */
#pragma once

#include "learn/splitter.h"

#define SHORTLIST_LENGTH 12

struct shortlist;

/* NULL, without a failure of the pool, where the plan or the features do not call for one. */
struct shortlist *shortlist_new(const struct growth *growth, struct pool *pool);

/* Reorders the features so that the best SHORTLIST_LENGTH come first. False, with no change, if
 * there are so few samples that a full search is as quick. */
bool shortlist_draw(struct shortlist *shortlist, const struct sample *samples,
                    const struct class_tally *tallies, uint32_t *features);
