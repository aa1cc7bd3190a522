/* The work of window(1): takes a stage's samples and sends its windows, gaps and ticks. */
#pragma once

#include "window/cutter.h"

struct windower;

/* Also adds the output's columns and attributes to `out`. */
struct windower *windower_new(struct stage *stage, struct window_settings settings,
                              const struct header *in, struct header *out, GError **error);
void windower_free(struct windower *self);

void windower_segment(struct windower *self, const struct segment *segment);
void windower_add(struct windower *self, const struct block *in);

/* The input has no more samples before a gap, a segment or its end. */
void windower_break(struct windower *self);
void windower_gap(struct windower *self, struct gap gap);
void windower_tick(struct windower *self, int64_t time);
void windower_end(struct windower *self, bool whole);
