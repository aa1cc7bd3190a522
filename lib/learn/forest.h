/* Decision trees that vote. */
#pragma once

#include <string.h>

#include "learn/codec.h"
#include "learn/dataset.h"

#define FOREST_MAX_TREES 10000

/* Trees compare keys: whole numbers in the order of the values, with missing above them all. */
#define KEY_MISSING UINT32_MAX
#define KEY_HIGHEST (KEY_MISSING - 1)

static inline uint32_t key_of(float value)
{
    const uint32_t sign = 0x80000000U, exponent = 0x7f800000U;
    uint32_t bits;

    memcpy(&bits, &value, sizeof bits);
    return (bits & exponent) == exponent ? KEY_MISSING : bits & sign ? -bits : bits | sign;
}

/* A row goes to next[0] if its key is from `low` to `low + span`. This one test serves as "at
 * most", "at least" and "equal to", and always sends a missing value to next[1]. */
struct split {
    uint32_t feature, low, span;
    const struct split *next[2];
};

/* The splits, breadth first, are followed by the leaves, which lead to themselves: one for each
 * class alone, and then one for each row of `mixtures`. */
struct tree {
    float weight;
    const struct split *root;
    size_t split_count, mixture_count;
    struct split *splits, *leaves;
    float *mixtures;
};

struct forest {
    size_t count;
    struct tree *trees;
};

/* Makes room for the tree's counts of splits and mixtures, and makes its leaves. */
bool tree_allocate(struct tree *tree, size_t class_count, struct pool *pool);

/* Turns a leaf's class weights into shares, rounded as a file stores them. */
void mixture_round(float *weights, size_t class_count);

/* Adds each tree's weighted vote to scores[row * class_count + class]. */
bool forest_score(const struct forest *forest, size_t class_count, const struct dataset *data,
                  struct subset rows, float *scores);

void forest_pack(const struct forest *forest, size_t class_count, GByteArray *out);
void forest_unpack(struct forest *forest, size_t feature_count, size_t class_count,
                   struct decoder *decoder);
