/* Allocations that are freed together, and that fail without ending the program. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* Start from zeros. Threads may share one. */
struct pool {
    _Atomic(struct pool_entry *) last;
    atomic_bool failed; /* so that several allocations need one check */
};

/* Zeros, aligned for any vector, or NULL. */
void *pool_allocate(struct pool *pool, size_t count, size_t size);
#define pool_new(pool, type, count) ((type *)pool_allocate(pool, count, sizeof(type)))

void pool_clear(struct pool *pool);

/* A pool that is cleared at the end of its scope. */
#define SCRATCH(name) __attribute__((cleanup(pool_clear))) struct pool name = { .last = NULL }
