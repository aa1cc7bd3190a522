/* Gives a recorder blocks of a good size: small enough that damage costs little, and gathered from
 * a live stream's single rows for up to half a second. It also rotates by the rows' time. */
#pragma once

#include "record/recorder.h"

struct batcher;

/* With a period, parts start at its multiples on the wall clock. */
struct batcher *batcher_new(struct recorder *recorder, const struct header *in, int64_t part_bytes,
                            int64_t period, GError **error);
void batcher_free(struct batcher *self);

bool batcher_add(struct batcher *self, const struct segment *segment, const struct block *in,
                 GError **error);

/* Records any frame but a block, after the rows that came before it. */
bool batcher_put(struct batcher *self, struct frame frame, GError **error);

/* Call it several times a second. */
bool batcher_flush_if_due(struct batcher *self, GError **error);
