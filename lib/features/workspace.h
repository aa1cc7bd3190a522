/* The memory and FFTW plans of one computation, made up front and freed together. */
#pragma once

#include <fftw3.h>
#include <glib.h>
#include <stdbool.h>

struct workspace {
    GPtrArray *blocks, *plans, *double_plans;
    bool failed; /* something could not be allocated */
};

struct workspace workspace_new(void);
void workspace_clear(struct workspace *workspace);

/* Zeros, aligned for any vector; NULL on failure. */
void *workspace_alloc(struct workspace *workspace, size_t count, size_t size);
#define workspace_array(workspace, type, count)                                                    \
    ((type *)workspace_alloc(workspace, count, sizeof(type)))

/* A forward transform of `size` points in each of several lanes, whose values lie side by side. */
struct fft {
    size_t size;
    float *in, *out;
    fftwf_plan plan;
};

struct fft workspace_fft(struct workspace *workspace, size_t size, size_t lanes);

/* One real transform in double precision, in place: `size` values become size / 2 + 1 pairs. */
struct exact_fft {
    double *values;
    fftw_plan plan;
};

struct exact_fft workspace_exact_fft(struct workspace *workspace, size_t size);
