/* 108 features of a three-axis sensor that do not change when it is turned. wvfeat(1) defines
 * them. */
#pragma once

#include "features/family.h"

enum { RHYTHM_BANDS = 9 };

/* Of each view of the movement. */
enum rhythm_feature {
    RHYTHM_BAND_LOG,
    RHYTHM_BAND_SHARE = RHYTHM_BAND_LOG + RHYTHM_BANDS,
    RHYTHM_PEAK_HZ = RHYTHM_BAND_SHARE + RHYTHM_BANDS,
    RHYTHM_PEAK_SHARE,
    RHYTHM_ENTROPY,
    RHYTHM_AC_MIN,
    RHYTHM_AC_REBOUND,
    RHYTHM_AC_LAG,
    RHYTHM_AC_HEIGHT,
    RHYTHM_COUNT,
};

enum motion_view { VIEW_ALL, VIEW_VERTICAL, VIEW_MAGNITUDE, VIEW_MAIN, VIEW_COUNT };

enum motion_feature {
    MOTION_EIG_LOG,
    MOTION_EIG_SHARE = MOTION_EIG_LOG + 3,
    MOTION_ALIGNMENT = MOTION_EIG_SHARE + 3,
    MOTION_JERK,
    MOTION_RHYTHM,
    MOTION_COUNT = MOTION_RHYTHM + VIEW_COUNT * RHYTHM_COUNT,
};

/* Added to a variance, in g^2, before its logarithm: below any sensor's noise. */
#define MOTION_FLOOR 1e-7F

extern const struct feature_family motion_family;
SIMD_DECLARE(const struct family_kernel, motion_kernel);
