/* 26 features of how a three-axis sensor is held, in its own axes. wvfeat(1) defines them. */
#pragma once

#include "features/family.h"

enum posture_feature {
    POSTURE_MEAN,
    POSTURE_LOG = POSTURE_MEAN + SENSOR_AXES,
    POSTURE_SHIFT = POSTURE_LOG + SENSOR_AXES, /* each axis's quarters */
    POSTURE_MAGNITUDE = POSTURE_SHIFT + SENSOR_AXES * QUARTERS,
    POSTURE_LEVEL = POSTURE_MAGNITUDE + QUARTERS,
    POSTURE_COUNT = POSTURE_LEVEL + QUARTERS,
};

extern const struct feature_family posture_family;
SIMD_DECLARE(const struct family_kernel, posture_kernel);
