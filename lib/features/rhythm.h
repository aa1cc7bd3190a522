/* 50 features of how regularly a three-axis sensor moves, which do not change when it is turned.
 * wvfeat(1) defines them. */
#pragma once

#include "features/family.h"

enum { BEAT_VIEWS = 2, BEAT_BANDS = 4 }; /* the views are the axes together, and their magnitude */

/* Of each view in each band. */
enum beat_feature { BEAT_LOG, BEAT_MIN, BEAT_HEIGHT, BEAT_LOG_LAG, BEAT_TAIL, BEAT_COUNT };

enum rhythm_feature {
    RHYTHM_BEATS,
    RHYTHM_SWAY = RHYTHM_BEATS + BEAT_VIEWS * BEAT_BANDS * BEAT_COUNT,
    RHYTHM_TURN,
    RHYTHM_LEVEL_MIN,
    RHYTHM_LEVEL_MAX,
    RHYTHM_LEVEL_SD,
    RHYTHM_LEVEL_MEDIAN,
    RHYTHM_VERTICAL_SKEW,
    RHYTHM_VERTICAL_KURT,
    RHYTHM_MAGNITUDE_SKEW,
    RHYTHM_MAGNITUDE_KURT,
    RHYTHM_COUNT,
};

extern const struct feature_family rhythm_family;
SIMD_DECLARE(const struct family_kernel, rhythm_kernel);
