/* Reads one well-formed stream from an inlet: a header, a segment before any rows, and an end.
 * Whole streams that follow each other and match, as from `(a; b) | stage`, are read as one. */
#pragma once

#include "stream/frame.h"
#include "stream/link.h"

struct stream_reader;

/* Takes over the inlet. */
struct stream_reader *stream_reader_new(struct inlet *inlet);
void stream_reader_free(struct stream_reader *reader);
DEFINE_OWNED(stream_reader, stream_reader_free)

/* Never ARRIVAL_CLOSED: the last frame is an end, which may report a failure and may come without
 * a header. The header lasts as long as the reader, and a segment until the next one. */
enum arrival stream_reader_next(struct stream_reader *reader, int timeout_ms, struct frame *frame,
                                GError **error);
