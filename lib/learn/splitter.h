/* Finds the test that best divides the rows at one node of a tree. */
#pragma once

#include "learn/cuts.h"
#include "learn/grow.h"

struct sample {
    uint32_t row;
    int32_t weight;
    uint32_t offset; /* of its class's histogram; the splitter's own */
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

/* `totals` is the samples' weight in each class. False if they are best left together. */
bool splitter_divide(struct splitter *splitter, struct sample *samples, size_t count,
                     const int32_t *totals, struct division *division);
