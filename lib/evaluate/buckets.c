#include "evaluate/buckets.h"

#include <glib.h>

struct buckets *buckets_new(const uint32_t *keys, size_t items, size_t count)
{
    struct buckets *buckets = g_malloc0(sizeof *buckets + (count + 2 + items) * sizeof(uint32_t));

    buckets->count = count;
    buckets->items = buckets->first + count + 2;
    for (size_t i = 0; i < items; i++)
        buckets->first[keys[i] + 2]++;
    for (size_t key = 0; key < count; key++)
        buckets->first[key + 2] += buckets->first[key + 1];
    for (size_t i = 0; i < items; i++) /* filling a bucket moves its mark to the next one's start */
        buckets->items[buckets->first[keys[i] + 1]++] = (uint32_t)i;
    return buckets;
}

void buckets_free(struct buckets *buckets)
{
    g_free(buckets);
}
