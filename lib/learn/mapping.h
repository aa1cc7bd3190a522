/* Makes new features from a dataset's: scaled inputs, then layers of weighted sums. Scaling, PCA,
 * rotations, the neural network and the SVMs are all of this form. */
#pragma once

#include "base/simd.h"
#include "learn/codec.h"
#include "learn/dataset.h"

#define MAPPING_MAX_WIDTH ((size_t)1 << 20)
#define MAPPING_MAX_LAYERS 2

/* (x - centre) * factor, where x is a feature, or 1 if a nominal feature has one value, else 0. */
struct input {
    uint32_t feature;
    uint32_t value; /* that value plus 1; or 0 */
    float centre, factor;
    float if_missing; /* the result then */
};

struct unit {
    size_t count;
    uint32_t *sources; /* among the outputs before; NULL for the first `count` */
    float *weights;
    float bias;
};

enum activation {
    ACTIVATION_LINEAR,    /* weights . x + bias */
    ACTIVATION_RECTIFIED, /* the same, or 0 if that is more */
    ACTIVATION_GAUSSIAN,  /* exp(-bias * |x - weights|^2) */
    ACTIVATION_COUNT,
};

struct layer {
    enum activation activation;
    size_t count;
    struct unit *units;
};

struct mapping {
    size_t input_count, layer_count;
    struct input *inputs;
    struct layer layers[MAPPING_MAX_LAYERS];
};

/* Features that were worked out, a column every `stride` values. */
struct matrix {
    struct dataset data; /* all numeric, and without classes */
    size_t stride;
    float *values;
};

static inline size_t whole_vectors(size_t count)
{
    return (count + SIMD_MAX_LANES - 1) / SIMD_MAX_LANES * SIMD_MAX_LANES;
}

/* Each makes `out` in the pool, and is false if memory runs out. */
bool mapping_apply(const struct mapping *mapping, const struct dataset *data, struct subset rows,
                   struct pool *pool, struct matrix *out);
bool layer_apply(const struct layer *layer, const struct matrix *in, struct pool *pool,
                 struct matrix *out);

/* A copy with each row's values together, or NULL. */
float *matrix_by_row(const struct matrix *matrix, struct subset rows, struct pool *pool);

size_t mapping_width(const struct mapping *mapping);
void mapping_pack(const struct mapping *mapping, GByteArray *out);
void mapping_unpack(struct mapping *mapping, size_t feature_count, struct decoder *decoder);

typedef void layer_kernel(const struct layer *layer, const struct matrix *in, float *out);
SIMD_DECLARE(layer_kernel, run_layer);
