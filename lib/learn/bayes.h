/* A class's probability as its prior times a factor for each feature that is not missing. */
#pragma once

#include "learn/codec.h"
#include "learn/dataset.h"

struct normal_factor {
    uint32_t feature;
    float *means, *deviations; /* by class */
};

/* The feature's state is the number of cuts below its value. */
struct table_factor {
    uint32_t feature;
    size_t cut_count;
    float *cuts;
    const struct table_factor *parent; /* an earlier factor whose state matters, or NULL */

    /* logs[(context * states + state) * classes + class]. The context is the parent's state plus
     * 1, or 0 where that is unknown. */
    float *logs;
};

struct bayes {
    float *log_priors;
    size_t normal_count, table_count;
    struct normal_factor *normals;
    struct table_factor *tables;
};

/* The state plus 1, or 0 for a missing value. */
size_t table_context(const struct table_factor *table, float value);
size_t table_cell_count(const struct table_factor *table, size_t class_count);

/* Writes the logarithms, up to a constant, to scores[row * class_count + class]. */
void bayes_score(const struct bayes *bayes, size_t class_count, const struct dataset *data,
                 struct subset rows, float *scores);

void bayes_pack(const struct bayes *bayes, size_t class_count, GByteArray *out);
void bayes_unpack(struct bayes *bayes, size_t feature_count, size_t class_count,
                  struct decoder *decoder);
