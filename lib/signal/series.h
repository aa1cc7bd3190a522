/* A queue of samples, kept signal by signal so that each is contiguous. */
#pragma once

#include <stddef.h>

struct series {
    size_t signals, count;
    size_t stride; /* from one signal to the next, in floats */
    float *values; /* the oldest sample of the first signal */
    float *storage;
};

static inline float *series_at(const struct series *series, size_t signal, size_t index)
{
    return series->values + signal * series->stride + index;
}

struct series series_new(size_t signals);
void series_clear(struct series *series);

/* Adds samples for the caller to fill and returns the first one's index. It may move the values. */
size_t series_extend(struct series *series, size_t count);

void series_append(struct series *series, const struct series *from, size_t first, size_t count);

/* Removes the oldest samples. */
void series_drop(struct series *series, size_t count);
