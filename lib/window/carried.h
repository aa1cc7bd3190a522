/* The carried columns of samples on their way into windows, kept as runs of one value. */
#pragma once

#include "stream/block.h"

struct carried;

/* For the columns of `out` that header_keep took from the input. */
struct carried *carried_new(const struct header *out);
void carried_free(struct carried *self);

/* Notes the values of some rows. Samples are numbered in the order of these calls, from 0. */
void carried_add(struct carried *self, const struct block *in, size_t first, size_t count);

/* Where on the grid the value of the `index`th of some samples starts to hold. */
typedef int64_t carried_locator(const void *context, size_t index);

/* Places the next `count` samples on the grid. */
void carried_place(struct carried *self, size_t count, carried_locator *locate,
                   const void *context);

/* Fills a row for the grid's points from `start` up to `end`: the majority of each text column, the
 * earliest winning a tie, and the first value of any other. */
void carried_fill(struct carried *self, int64_t start, int64_t end, struct block *out, size_t row);

/* No later row will start before this point. */
void carried_forget(struct carried *self, int64_t point);
