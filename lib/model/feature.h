/* One feature of a dataset, and where a stream holds it. */
#pragma once

#include "model/vocabulary.h"

struct feature {
    size_t column, element;
    struct vocabulary *values; /* NULL if it is numeric */
    bool learns_values;        /* otherwise an unknown value is missing */
    char *unknown;             /* then this tells of the first */
};

/* An array of struct feature that owns the vocabularies. */
GArray *features_new(void);

/* Adds a feature for each value of the stream's column, read as `like` declares it. */
void features_add(GArray *features, size_t column, const struct column *like, bool learns_values);

/* The feature's values in every row of the block: in place if they lie so, else in `buffer`. */
const float *feature_read(struct feature *feature, const struct block *block, float *buffer);
