/* Deals rows into folds, and divides them into each fold's training and test rows. */
#pragma once

#include "base/random.h"
#include "evaluate/units.h"
#include "learn/dataset.h"

/* The rules of a cross-validation, which hold for those nested in it too. */
struct split_rules {
    const struct units *units;
    bool shuffled; /* rows are dealt one by one, whatever their unit */
    double margin; /* seconds kept clear of training on each side of a stretch */
};

#define PARTITION_MAX_CELLS 100000000 /* rows times repeats */

/* Each row's test fold in each repeat, counted from 0 without holes. */
struct partition {
    size_t rows, repeats;
    size_t *folds; /* how many each repeat has */
    uint32_t *fold_of;
};

struct partition *partition_new(size_t rows, size_t repeats, GError **error);
void partition_free(struct partition *partition);
DEFINE_OWNED(partition, partition_free)

static inline uint32_t *partition_repeat(const struct partition *partition, size_t repeat)
{
    return partition->fold_of + repeat * partition->rows;
}

/* Writes the fold of each of the subset's rows to fold_of[row], keeping units whole and classes
 * as even as that allows. Returns the number of folds, which is less than `folds` if fewer units
 * have a labelled row. */
size_t folds_deal(const struct split_rules *rules, const struct dataset *data, struct subset rows,
                  size_t folds, struct random *random, uint32_t *fold_of);

/* Both lists are in the stream's order. Only test rows may be without a label. */
struct fold {
    struct subset train, test;
    uint32_t rows[];
};

/* Free it with g_free. */
struct fold *folds_divide(const struct split_rules *rules, const struct dataset *data,
                          struct subset rows, const uint32_t *fold_of, uint32_t fold);
