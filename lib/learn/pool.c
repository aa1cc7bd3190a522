#include "learn/pool.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64 };

struct pool_entry {
    struct pool_entry *previous;
};

void *pool_allocate(struct pool *pool, size_t count, size_t size)
{
    size_t bytes;
    void *memory;

    if (__builtin_mul_overflow(count, size, &bytes) ||
        __builtin_add_overflow(bytes, ALIGNMENT, &bytes) ||
        posix_memalign(&memory, ALIGNMENT, bytes) != 0) {
        pool->failed = true;
        return NULL;
    }

    struct pool_entry *entry = memset(memory, 0, bytes);

    entry->previous = atomic_exchange(&pool->last, entry);
    return (char *)memory + ALIGNMENT;
}

void pool_clear(struct pool *pool)
{
    for (struct pool_entry *entry = atomic_exchange(&pool->last, NULL), *previous; entry;
         entry = previous) {
        previous = entry->previous;
        free(entry);
    }
}
