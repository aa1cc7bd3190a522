/* Finds the test that best divides the rows at one node of a tree. */
#pragma once

#include "learn/cuts.h"
#include "learn/grow.h"

struct sample {
    uint32_t row;
    int32_t weight;
};

/* Of the samples of one class. */
struct class_tally {
    uint32_t count;
    int32_t weight;
};

struct division {
    uint32_t feature;
    uint8_t bin;       /* the left gets this bin; and if the feature is numeric, those below */
    bool missing_left; /* if it is numeric */
    float threshold;   /* the left's highest value, or its nominal one */
    int32_t left_weight;
    float gain; /* the bits that it saves */
};

struct splitter;

struct splitter *splitter_new(const struct growth *growth, struct pool *pool);

/* The samples are in the order of their classes. False if they are best left together. */
bool splitter_divide(struct splitter *splitter, const struct sample *samples,
                     const struct class_tally *tallies, struct division *division);
