#include "features/workspace.h"

#include <stdlib.h>
#include <string.h>

#include "base/simd.h"

struct workspace workspace_new(void)
{
    return (struct workspace){
        .blocks = g_ptr_array_new_with_free_func(free),
        .plans = g_ptr_array_new_with_free_func((GDestroyNotify)fftwf_destroy_plan),
        .double_plans = g_ptr_array_new_with_free_func((GDestroyNotify)fftw_destroy_plan),
    };
}

void workspace_clear(struct workspace *self)
{
    g_ptr_array_unref(self->plans);
    g_ptr_array_unref(self->double_plans);
    g_ptr_array_unref(self->blocks);
}

void *workspace_alloc(struct workspace *self, size_t count, size_t size)
{
    void *block = NULL;

    if (self->failed || posix_memalign(&block, SIMD_MAX_LANES * sizeof(float), count * size)) {
        self->failed = true;
        return NULL;
    }
    g_ptr_array_add(self->blocks, block);
    return memset(block, 0, count * size);
}

fftwf_plan workspace_keep(struct workspace *self, fftwf_plan plan)
{
    g_ptr_array_add(self->plans, plan);
    return plan;
}

struct exact_fft workspace_exact_fft(struct workspace *self, size_t size)
{
    struct exact_fft fft = { .values = workspace_array(self, double, size + 2) };

    if (self->failed)
        return fft;
    fft.plan =
        fftw_plan_dft_r2c_1d((int)size, fft.values, (fftw_complex *)fft.values, FFTW_ESTIMATE);
    g_ptr_array_add(self->double_plans, fft.plan);
    return fft;
}
