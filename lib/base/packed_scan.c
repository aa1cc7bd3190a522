/* msgpack-c allocates from declared counts, so sizes are checked here before it sees a value. */
#include "base/packed.h"

enum { FIRST_TAG = 0xc0 };

/* What follows a tag: a big-endian count, fixed bytes, and per count some bytes or items. */
struct shape {
    uint8_t count_bytes, fixed_bytes, bytes_each, items_each;
};

static const struct shape tagged_shapes[32] = {
    [0x04] = { 1, 0, 1, 0 }, [0x05] = { 2, 0, 1, 0 },  [0x06] = { 4, 0, 1, 0 }, /* bin */
    [0x07] = { 1, 1, 1, 0 }, [0x08] = { 2, 1, 1, 0 },  [0x09] = { 4, 1, 1, 0 }, /* ext */
    [0x0a] = { 0, 4, 0, 0 }, [0x0b] = { 0, 8, 0, 0 },                           /* float */
    [0x0c] = { 0, 1, 0, 0 }, [0x0d] = { 0, 2, 0, 0 },  [0x0e] = { 0, 4, 0, 0 }, /* uint */
    [0x0f] = { 0, 8, 0, 0 }, [0x10] = { 0, 1, 0, 0 },  [0x11] = { 0, 2, 0, 0 }, /* int */
    [0x12] = { 0, 4, 0, 0 }, [0x13] = { 0, 8, 0, 0 },                           /* */
    [0x14] = { 0, 2, 0, 0 }, [0x15] = { 0, 3, 0, 0 },  [0x16] = { 0, 5, 0, 0 }, /* fixext */
    [0x17] = { 0, 9, 0, 0 }, [0x18] = { 0, 17, 0, 0 },                          /* */
    [0x19] = { 1, 0, 1, 0 }, [0x1a] = { 2, 0, 1, 0 },  [0x1b] = { 4, 0, 1, 0 }, /* str */
    [0x1c] = { 2, 0, 0, 1 }, [0x1d] = { 4, 0, 0, 1 },                           /* array */
    [0x1e] = { 2, 0, 0, 2 }, [0x1f] = { 4, 0, 0, 2 },                           /* map */
};

static struct shape shape_of(uint8_t tag, size_t *count)
{
    *count = tag >= 0x80 && tag < 0xa0 ? tag & 0x0f : tag >= 0xa0 && tag < 0xc0 ? tag & 0x1f : 0;
    if (tag < 0x80 || tag >= 0xe0)
        return (struct shape){ 0 };
    if (tag < 0xa0)
        return (struct shape){ .items_each = tag < 0x90 ? 2 : 1 };
    if (tag < FIRST_TAG)
        return (struct shape){ .bytes_each = 1 };
    return tagged_shapes[tag - FIRST_TAG];
}

enum packed_extent packed_scan(struct packed_scan *scan, struct bytes bytes, size_t max_size,
                               GError **error)
{
    while (scan->started <= scan->nested) {
        size_t count;

        if (scan->size >= bytes.size)
            return PACKED_UNFINISHED;

        const uint8_t *at = bytes.data + scan->size;
        struct shape shape = shape_of(*at, &count);

        if (scan->started == 0 && shape.items_each != 2) {
            fail(error, "it does not start with a MessagePack map");
            return PACKED_REFUSED;
        }
        if (scan->size + shape.count_bytes >= bytes.size)
            return PACKED_UNFINISHED;
        for (size_t i = 1; i <= shape.count_bytes; i++)
            count = count << 8 | at[i];
        scan->size += 1U + shape.count_bytes + shape.fixed_bytes + count * shape.bytes_each;
        scan->nested += count * shape.items_each;
        scan->started++;
        if (scan->size > max_size || scan->nested > PACKED_MAX_ITEMS) {
            fail(error, "it is over the limit of %zu MiB and %u items", max_size >> 20,
                 PACKED_MAX_ITEMS);
            return PACKED_REFUSED;
        }
    }
    return scan->size <= bytes.size ? PACKED_WHOLE : PACKED_UNFINISHED;
}
