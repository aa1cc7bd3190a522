#include "text/decode.h"

#include <errno.h>
#include <string.h>
#include <zlib.h>

enum { CHUNK_BYTES = 1 << 16, GZIP_WINDOW = 16 + MAX_WBITS };

struct decoder {
    struct byte_source source, *inner;
    GByteArray *coded;
    size_t used;
    z_stream gzip;
    bool between_members;
    GIConv utf16;
};

static ssize_t read_coded(struct decoder *self, GError **error)
{
    size_t left = g_byte_array_remove_range(self->coded, 0, (guint)self->used)->len;

    self->used = 0;
    g_byte_array_set_size(self->coded, (guint)(left + CHUNK_BYTES));

    ssize_t size = self->inner->read(self->inner, self->coded->data + left, CHUNK_BYTES, error);

    g_byte_array_set_size(self->coded, (guint)(left + (size_t)MAX(size, 0)));
    return size;
}

static ssize_t read_gzip(struct byte_source *source, uint8_t *buffer, size_t size, GError **error)
{
    struct decoder *self = (struct decoder *)source;
    z_stream *gzip = &self->gzip;

    for (;;) {
        if (self->between_members && self->used < self->coded->len)
            self->between_members = inflateReset(gzip) != Z_OK;
        gzip->next_in = self->coded->data + self->used;
        gzip->avail_in = (uInt)(self->coded->len - self->used);
        gzip->next_out = buffer;
        gzip->avail_out = (uInt)size;

        int status = inflate(gzip, Z_NO_FLUSH);

        self->used = self->coded->len - gzip->avail_in;
        self->between_members = status == Z_STREAM_END;
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
            fail(error, "the gzip data is damaged (%s)", gzip->msg ? gzip->msg : "no memory");
            return -1;
        }
        if (gzip->avail_out < size)
            return (ssize_t)(size - gzip->avail_out);
        if (gzip->avail_in > 0)
            continue;

        ssize_t more = read_coded(self, error);

        if (more == 0 && !self->between_members)
            fail(error, "the gzip data is cut short");
        if (more <= 0)
            return more == 0 && self->between_members ? 0 : -1;
    }
}

static ssize_t read_utf16(struct byte_source *source, uint8_t *buffer, size_t size, GError **error)
{
    struct decoder *self = (struct decoder *)source;
    ssize_t more = 1;

    for (; more > 0; more = read_coded(self, error)) {
        char *in = (char *)self->coded->data + self->used, *out = (char *)buffer;
        size_t in_left = self->coded->len - self->used, out_left = size;
        bool invalid =
            g_iconv(self->utf16, &in, &in_left, &out, &out_left) == (size_t)-1 && errno == EILSEQ;

        self->used = self->coded->len - in_left;
        if (out_left < size)
            return (ssize_t)(size - out_left);
        if (invalid) {
            fail(error, "the UTF-16 text is damaged");
            return -1;
        }
    }
    return more;
}

static void close_decoder(struct byte_source *source)
{
    struct decoder *self = (struct decoder *)source;

    if (source->read == read_gzip)
        inflateEnd(&self->gzip);
    else
        g_iconv_close(self->utf16);
    self->inner->close(self->inner);
    g_byte_array_unref(self->coded);
    g_free(self);
}

static struct decoder *decoder_new(struct byte_source *inner, struct bytes start)
{
    struct decoder *self = g_new0(struct decoder, 1);

    self->source.close = close_decoder;
    self->inner = inner;
    self->coded = g_byte_array_append(g_byte_array_new(), start.data, (guint)start.size);
    return self;
}

struct byte_source *gzip_source(struct byte_source *inner, struct bytes start)
{
    struct decoder *self = decoder_new(inner, start);

    self->source.read = read_gzip;
    inflateInit2(&self->gzip, GZIP_WINDOW);
    return &self->source;
}

struct byte_source *utf16_source(struct byte_source *inner, struct bytes start)
{
    struct decoder *self = decoder_new(inner, start);

    self->source.read = read_utf16;
    self->utf16 = g_iconv_open("UTF-8", "UTF-16");
    return &self->source;
}
