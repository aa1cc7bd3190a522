/* 108 features of a three-axis sensor that do not change when it is turned. wvfeat(1) defines
 * them. */
#pragma once

#include "features/family.h"

enum { SPECTRUM_BANDS = 9 };

/* Of each view of the movement. */
enum spectrum_feature {
    SPECTRUM_BAND_LOG,
    SPECTRUM_BAND_SHARE = SPECTRUM_BAND_LOG + SPECTRUM_BANDS,
    SPECTRUM_PEAK_HZ = SPECTRUM_BAND_SHARE + SPECTRUM_BANDS,
    SPECTRUM_PEAK_SHARE,
    SPECTRUM_ENTROPY,
    SPECTRUM_AC_MIN,
    SPECTRUM_AC_REBOUND,
    SPECTRUM_AC_LAG,
    SPECTRUM_AC_HEIGHT,
    SPECTRUM_COUNT,
};

enum motion_view { VIEW_ALL, VIEW_VERTICAL, VIEW_MAGNITUDE, VIEW_MAIN, VIEW_COUNT };

enum motion_feature {
    MOTION_EIG_LOG,
    MOTION_EIG_SHARE = MOTION_EIG_LOG + 3,
    MOTION_ALIGNMENT = MOTION_EIG_SHARE + 3,
    MOTION_JERK,
    MOTION_SPECTRUM,
    MOTION_COUNT = MOTION_SPECTRUM + VIEW_COUNT * SPECTRUM_COUNT,
};

/* Added to a variance, in g^2, before its logarithm: below any sensor's noise. */
#define MOTION_FLOOR 1e-7F

extern const struct feature_family motion_family;
SIMD_DECLARE(const struct family_kernel, motion_kernel);
