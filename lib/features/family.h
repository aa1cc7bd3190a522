/* A family of features: what it reads of a span of samples, and how it is computed, one span in
 * each lane of a vector. sets.c lists the families of each set. */
#pragma once

#include "base/simd.h"
#include "features/workspace.h"

#define FAMILY_MIN_LENGTH 8

enum { SENSOR_AXES = 3, QUARTERS = 4 };

struct family_kernel {
    size_t lanes;

    /* Returns tables and scratch space for spans of this length, unless the workspace fails. */
    void *(*plan)(struct workspace *workspace, size_t length, double rate);

    /* `spans` has each lane's span of the first signal, then of the second, and so on. `out` gets
     * a vector for each feature. */
    void (*compute)(void *plan, const float *const *spans, void *out);
};

struct feature_family {
    size_t signals; /* 1 for each signal alone, or 3 for each sensor's x, y and z */
    size_t count;
    char *(*name)(size_t feature);
    const struct family_kernel *(*kernel)(void);
};
