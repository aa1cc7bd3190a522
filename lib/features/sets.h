/* Which families make up each set of features, and over which samples. */
#pragma once

#include "features/family.h"

struct feature_part {
    const struct feature_family *family; /* NULL after the last part */

    /* 0 for the window. Else the seconds up to its end, where that many have come without a break,
     * and the window where they have not. */
    double seconds;
    const char *suffix; /* of the features' names */
};

/* In the order of feature_set_names. */
const struct feature_part *feature_set_parts(size_t set);
