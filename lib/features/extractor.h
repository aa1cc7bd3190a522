/* Computes a set of features for windows of several signals. A window's features depend on it and
 * on the windows that lead up to it, never on how they were divided between calls. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/owned.h"
#include "features/history.h"

#define EXTRACTOR_MAX_LENGTH 65536
#define EXTRACTOR_MAX_WINDOWS HISTORY_MAX_WINDOWS /* in one call */

/* Ends in NULL. */
extern const char *const feature_set_names[];

struct window_shape {
    const char *const
        *signals;       /* names, ending in NULL; PREFIXx, PREFIXy and PREFIXz are a sensor */
    size_t length, hop; /* in samples */
    double rate;
};

struct extractor;

/* NULL if memory runs out. */
struct extractor *extractor_new(size_t set, struct window_shape shape);
void extractor_free(struct extractor *self);
DEFINE_OWNED(extractor, extractor_free)

size_t extractor_count(const struct extractor *self);
const char *extractor_name(const struct extractor *self, size_t feature);

/* `windows` holds each window's signals one after another. `follows[i]` says that window i starts
 * one hop after the window before it. `columns[f]` gets `count` values of feature f. */
void extractor_run(struct extractor *self, const float *windows, const bool *follows, size_t count,
                   float *const *columns);
