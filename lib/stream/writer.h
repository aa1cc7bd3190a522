/* Writes frames to an outlet, numbering the blocks and counting the rows for the end frame. */
#pragma once

#include "stream/frame.h"
#include "stream/link.h"

struct stream_writer;

/* Takes over the outlet. */
struct stream_writer *stream_writer_new(struct outlet *outlet);
void stream_writer_free(struct stream_writer *writer);
DEFINE_OWNED(stream_writer, stream_writer_free)

bool stream_writer_put(struct stream_writer *writer, struct frame frame, GError **error);

/* After the end frame: waits until the readers have it, where the outlet can tell. */
bool stream_writer_finish(struct stream_writer *writer, bool failed, GError **error);
