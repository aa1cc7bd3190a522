/* The memory and FFTW plans of one computation, made up front and freed together. Plans are
 * estimated, because measured ones give different bits from run to run. */
#pragma once

#include <fftw3.h>
#include <glib.h>
#include <stdbool.h>

struct workspace {
    GPtrArray *blocks, *plans, *double_plans;
    bool failed; /* something could not be allocated */
};

struct workspace workspace_new(void);
void workspace_clear(struct workspace *self);

/* Zeros, aligned for any vector; NULL on failure. */
void *workspace_alloc(struct workspace *self, size_t count, size_t size);
#define workspace_array(workspace, type, count)                                                    \
    ((type *)workspace_alloc(workspace, count, sizeof(type)))

/* Takes over a plan, and returns it. */
fftwf_plan workspace_keep(struct workspace *self, fftwf_plan plan);

/* One real transform in double precision, in place: `size` values become size / 2 + 1 pairs. */
struct exact_fft {
    double *values;
    fftw_plan plan;
};

struct exact_fft workspace_exact_fft(struct workspace *self, size_t size);
