#include "evaluate/ranks.h"

#include <glib.h>
#include <string.h>

/* An unsigned integer that sorts as the value does. */
static uint32_t sortable(float value)
{
    uint32_t bits;

    value += 0.0F; /* -0 becomes 0 */
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

uint32_t *sorting_order(const float *values, size_t count)
{
    g_autofree uint64_t *memory = g_new(uint64_t, 2 * count + 1);
    uint64_t *from = memory, *to = memory + count;
    uint32_t *order = g_new(uint32_t, count + 1);

    for (size_t i = 0; i < count; i++)
        from[i] = (uint64_t)sortable(values[i]) << 32 | i;
    for (int shift = 32; shift < 64; shift += 8) {
        uint32_t next[257] = { 0 };
        uint64_t *sorted = to;

        for (size_t i = 0; i < count; i++)
            next[(from[i] >> shift & 255) + 1]++;
        for (size_t digit = 1; digit < 256; digit++)
            next[digit] += next[digit - 1];
        for (size_t i = 0; i < count; i++)
            sorted[next[from[i] >> shift & 255]++] = from[i];
        to = from;
        from = sorted;
    }
    for (size_t i = 0; i < count; i++)
        order[i] = (uint32_t)from[i];
    return order;
}

size_t tie_length(const float *values, const uint32_t *order, size_t first, size_t count)
{
    size_t end = first + 1;

    while (end < count && values[order[end]] == values[order[first]])
        end++;
    return end - first;
}
