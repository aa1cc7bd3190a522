#include "learn/codec.h"

#include <string.h>

enum { MORE = 0x80, DIGIT_BITS = 7, MOST_BITS = 35 };

void put_count(GByteArray *out, size_t count)
{
    do {
        uint8_t digit = count % MORE | (count >= MORE ? MORE : 0);

        put_bytes(out, &digit, 1);
    } while (count /= MORE);
}

void put_bytes(GByteArray *out, const void *data, size_t size)
{
    if (size > 0)
        g_byte_array_append(out, data, (guint)size);
}

void put_floats(GByteArray *out, const float *values, size_t count)
{
    put_bytes(out, values, count * sizeof *values);
}

bool decoder_expect(struct decoder *decoder, bool condition)
{
    if (!condition) {
        decoder->failed = true;
        decoder->rest.size = 0;
    }
    return !decoder->failed;
}

void get_bytes(struct decoder *decoder, void *data, size_t size)
{
    if (!decoder_expect(decoder, size <= decoder->rest.size)) {
        memset(data, 0, size);
        return;
    }
    memcpy(data, decoder->rest.data, size);
    decoder->rest.data += size;
    decoder->rest.size -= size;
}

size_t get_count(struct decoder *decoder, size_t limit)
{
    uint64_t count = 0;
    uint8_t digit = MORE;

    for (int shift = 0; digit & MORE && shift < MOST_BITS && decoder->rest.size > 0;
         shift += DIGIT_BITS) {
        digit = *decoder->rest.data++;
        decoder->rest.size--;
        count |= (uint64_t)(digit % MORE) << shift;
    }
    return decoder_expect(decoder, !(digit & MORE) && count < limit) ? count : 0;
}

float get_float(struct decoder *decoder)
{
    float value;

    get_bytes(decoder, &value, sizeof value);
    return value;
}

void *get_room(struct decoder *decoder, size_t count, size_t size)
{
    if (!decoder_expect(decoder, count <= decoder->rest.size))
        return NULL;

    void *room = pool_allocate(decoder->pool, count, size);

    decoder_expect(decoder, room != NULL);
    return room;
}

float *get_floats(struct decoder *decoder, size_t count)
{
    float *values = get_room(decoder, count, sizeof *values);

    if (values)
        get_bytes(decoder, values, count * sizeof *values);
    return values;
}

void *get_list(struct decoder *decoder, size_t *count, size_t limit, size_t size)
{
    *count = get_count(decoder, limit + 1);

    void *items = get_room(decoder, *count, size);

    *count = items ? *count : 0;
    return items;
}
