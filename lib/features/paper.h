/* The WearSense paper's families, as 34 features of one signal. wvfeat(1) defines them. */
#pragma once

#include "features/family.h"

enum wigner_feature {
    WIGNER_ENERGY,
    WIGNER_TIME_ENTROPY,
    WIGNER_MEAN_HZ,
    WIGNER_SPREAD,
    WIGNER_COUNT,
};

enum { PAPER_BANDS = 3, PAPER_COSINES = 4, PAPER_POLES = 3 };

enum paper_feature {
    PAPER_MAX,
    PAPER_MIN,
    PAPER_P2P,
    PAPER_MEAN,
    PAPER_VAR,
    PAPER_SKEW,
    PAPER_KURT,
    PAPER_ENTROPY,
    PAPER_FFT_PEAK_HZ,
    PAPER_FFT_PEAK_AMP,
    PAPER_FFT_ENTROPY,
    PAPER_FFT_CENTROID_HZ,
    PAPER_FFT_BAND,
    PAPER_DCT = PAPER_FFT_BAND + PAPER_BANDS,
    PAPER_Z = PAPER_DCT + PAPER_COSINES,
    PAPER_BIS_LEVEL = PAPER_Z + PAPER_POLES,
    PAPER_BIS_PEAK_HZ,
    PAPER_BIS_ENTROPY,
    PAPER_BIS_COUPLING,
    PAPER_WB,
    PAPER_WT = PAPER_WB + WIGNER_COUNT,
    PAPER_COUNT = PAPER_WT + WIGNER_COUNT,
};

extern const struct feature_family paper_family;
SIMD_DECLARE(const struct family_kernel, paper_kernel);
