/* The samples that lead up to each of a few windows, joined across overlapping windows. */
#pragma once

#include <stdbool.h>

#include "base/simd.h"
#include "signal/series.h"

#define HISTORY_MAX_WINDOWS SIMD_MAX_LANES

/* One signal's past. A window in which it is not finite breaks it, and no other signal's. */
struct track {
    struct series series;
    const float *ends[HISTORY_MAX_WINDOWS]; /* just past each window's last sample */
    size_t unbroken[HISTORY_MAX_WINDOWS];   /* samples up to each end, at least a window's */
    size_t running;                         /* samples that the next window can join */
};

struct history {
    size_t signals, length, hop; /* of the windows */
    size_t reach;                /* samples to keep up to each window's end */
    struct track *tracks;
};

struct history history_new(size_t signals, size_t length, size_t hop, size_t reach);
void history_clear(struct history *self);

/* Takes the place of the earlier call's windows, and may point into these. The arguments are as
 * for extractor_run. */
void history_add(struct history *self, const float *windows, const bool *follows, size_t count);

/* Fills a span with the `known` samples before `end`, at least 2, and their reflections. */
void history_mirror(float *span, size_t length, const float *end, size_t known);
