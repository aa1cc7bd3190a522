/* A stream held back, for a filter that can answer only once it has seen every row. */
#pragma once

#include "stage/stage.h"

struct held_stream;

/* Holds the columns that header_keep put in `kept`. */
struct held_stream *held_stream_new(const struct header *kept);
void held_stream_free(struct held_stream *held);

/* Make the stage's output header from a header_copy of this. */
const struct header *held_stream_header(const struct held_stream *held);

/* Copies a segment, block, gap or tick. */
void held_stream_add(struct held_stream *held, struct frame frame);

/* Sets the stage's own columns of one output row, which was the input's `row`. */
typedef void held_stream_filler(void *context, size_t row, struct block *out, size_t out_row);

/* Sends it all, in the order that it came. */
void held_stream_send(const struct held_stream *held, struct stage *stage, held_stream_filler *fill,
                      void *context);
