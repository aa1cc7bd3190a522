/* The frames of a stage's several inputs, read a little ahead of their use. All that depends on
 * when frames arrive is here: it tells a live input that has gone silent from a slow replay. */
#pragma once

#include "stage/inputs.h"

struct feeds;

/* An input of a live rig counts as silent after `patience` without a frame. */
struct feeds *feeds_new(struct stage *stage, int64_t patience);
void feeds_free(struct feeds *self);

enum { FEED_NEVER_SILENT = -1 };

enum feed_state {
    FEED_READY,
    FEED_QUIET,  /* ask again */
    FEED_SILENT, /* the other inputs are going on without it */
    FEED_FAILED,
};

/* Waits a moment for the input's next frame, and reads ahead on the others. `period` is the usual
 * time between its rows, or FEED_NEVER_SILENT. */
enum feed_state feeds_await(struct feeds *self, size_t input, int64_t period, GError **error);

/* Whether feeds_await would give a frame or a failure at once, as of the last reading ahead. */
bool feeds_has(const struct feeds *self, size_t input);

/* After FEED_READY. The frame is the caller's to change until it takes the input's next one; a
 * header lasts as long as the stage. */
struct frame *feeds_take(struct feeds *self, size_t input);

/* The header of the first input that has shown itself to be live, or NULL. */
const struct header *feeds_live_header(const struct feeds *self);

static inline bool feeds_are_live(const struct feeds *self)
{
    return feeds_live_header(self) != NULL;
}
