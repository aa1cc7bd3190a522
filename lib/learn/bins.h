/* Each feature's values as at most 255 ordered bins, so that a split is found by counting. */
#pragma once

#include "learn/dataset.h"
#include "learn/pool.h"

#define MAX_BINS 255

struct binned_feature {
    size_t count;
    bool nominal;   /* then each bin is one of its commonest values */
    uint8_t *codes; /* each row's bin; `count` for missing */
    float *lows, *highs;
};

struct bins {
    size_t row_count, feature_count;
    struct binned_feature *features;
};

/* Values that differ get bins of their own while there are enough. False if memory runs out. */
bool bins_make(struct bins *bins, const struct dataset *data, struct subset rows, size_t threads,
               struct pool *pool);

/* `share` of the way from one bin to a higher one: at least the first's values, below the other's.
 */
float bins_between(const struct binned_feature *feature, size_t low, size_t high, double share);
