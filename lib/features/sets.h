/* Which families make up each set of features, and over which samples. */
#pragma once

#include "features/family.h"

/* What a span is while fewer samples than it needs have come without a break. */
enum short_past {
    PAST_MIRRORED, /* those that have come, reflected about the first as often as it takes */
    PAST_LEFT_OUT, /* the window alone */
};

struct feature_part {
    const struct feature_family *family; /* NULL after the last part */
    double seconds;                      /* up to the window's end, or 0 for the window */
    enum short_past short_past;
};

struct feature_set {
    const struct feature_part *parts;
    bool sorts_sides; /* a left and a right sensor give each feature's larger and smaller value */
};

/* In the order of feature_set_names. */
extern const struct feature_set feature_sets[];
