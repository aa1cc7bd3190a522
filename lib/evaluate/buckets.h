/* Items sorted by a small integer key, such as rows by their participant. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/owned.h"

struct buckets {
    size_t count;
    uint32_t *items; /* in their own order within each bucket */
    uint32_t first[];
};

/* Item i goes to bucket keys[i], which is below `count`. */
struct buckets *buckets_new(const uint32_t *keys, size_t items, size_t count);
void buckets_free(struct buckets *buckets);
DEFINE_OWNED(buckets, buckets_free)

static inline uint32_t *buckets_at(const struct buckets *buckets, size_t key)
{
    return buckets->items + buckets->first[key];
}

static inline size_t buckets_size(const struct buckets *buckets, size_t key)
{
    return buckets->first[key + 1] - buckets->first[key];
}
