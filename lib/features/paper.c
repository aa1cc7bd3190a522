#include "features/paper.h"

static char *name(size_t feature)
{
    static const char *const names[PAPER_COUNT] = {
        "max",         "min",          "p2p",         "mean",
        "var",         "skew",         "kurt",        "entropy",
        "fft_peak_hz", "fft_peak_amp", "fft_entropy", "fft_centroid_hz",
        "fft_band1",   "fft_band2",    "fft_band3",   "dct1",
        "dct2",        "dct3",         "dct4",        "z1",
        "z2",          "z4",           "bis_level",   "bis_peak_hz",
        "bis_entropy", "bis_coupling", "wb_energy",   "wb_time_entropy",
        "wb_mean_hz",  "wb_spread",    "wt_energy",   "wt_time_entropy",
        "wt_mean_hz",  "wt_spread",
    };

    return g_strdup(names[feature]);
}

static const struct family_kernel *kernel(void)
{
    return SIMD_CHOOSE(paper_kernel);
}

const struct feature_family paper_family = { 1, PAPER_COUNT, name, kernel };
