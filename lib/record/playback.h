/* Reads a recording's parts back as frames, and tells what is missing between them. */
#pragma once

#include "record/part.h"
#include "stream/frame.h"

#define GAP_DAMAGED "recording damaged"
#define GAP_CUT_SHORT "recording cut short"

struct playback_handler {
    /* Whether anything between these times matters. If not, it may be passed over unread. */
    bool (*wants)(void *context, int64_t first, int64_t last);

    /* Gets the header of each run, each segment once, and blocks, gaps and ticks. */
    bool (*on_frame)(void *context, const struct frame *frame, GError **error);

    /* The gap starts at MISSING_INTEGER if nothing came before, and ends at INT64_MAX if nothing
     * comes after. */
    void (*on_loss)(void *context, struct gap gap, const char *story);

    /* The part has bytes that fail their checksums. Any rows that this cost are also a loss. */
    void (*on_damage)(void *context, const char *path, int64_t offset);
    void (*on_progress)(void *context, double done, double total);
};

/* Plays the parts with these numbers (uint64_t). Unless `whole`, they were picked by the user, and
 * what lies before and after them is no loss. */
bool playback_run(const char *recording, const GArray *numbers, bool whole,
                  const struct playback_handler *handler, void *context, GError **error);
