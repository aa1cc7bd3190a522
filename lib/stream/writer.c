#include "stream/writer.h"

struct stream_writer {
    struct outlet *outlet;
    GByteArray *encoded;
    int64_t rows, blocks;
};

struct stream_writer *stream_writer_new(struct outlet *outlet)
{
    struct stream_writer *writer = g_new0(struct stream_writer, 1);

    writer->outlet = outlet;
    writer->encoded = g_byte_array_new();
    return writer;
}

void stream_writer_free(struct stream_writer *writer)
{
    if (!writer)
        return;
    writer->outlet->close(writer->outlet);
    g_byte_array_unref(writer->encoded);
    g_free(writer);
}

bool stream_writer_put(struct stream_writer *writer, struct frame frame, GError **error)
{
    frame.sequence = frame.end.blocks = writer->blocks;
    frame.end.rows = writer->rows;
    g_byte_array_set_size(writer->encoded, 0);
    frame_encode(&frame, writer->encoded);
    if (writer->encoded->len > FRAME_MAX_BYTES)
        return fail(error, "a %s frame would be over the limit of %zu MiB",
                    frame_kind_names[frame.kind], FRAME_MAX_BYTES >> 20);
    if (frame.kind == FRAME_BLOCK) {
        writer->blocks++;
        writer->rows += (int64_t)frame.block->rows;
    }
    return writer->outlet->send(
        writer->outlet, (struct bytes){ writer->encoded->data, writer->encoded->len }, error);
}

bool stream_writer_finish(struct stream_writer *writer, bool failed, GError **error)
{
    return !writer->outlet->finish || writer->outlet->finish(writer->outlet, failed, error);
}
