/* A neural network in training, with one hidden layer. */
#pragma once

#include "learn/mapping.h"

#define MLP_BATCH_ROWS 32

/* A line of `stride` weights for each input, and a last line of biases. */
struct mlp_layer {
    size_t input_count, unit_count, stride;
    float *weights, *gradients, *means, *squares; /* the last two are Adam's */
    float *outputs, *errors;                      /* a line for each row of the batch */
};

struct mlp {
    struct mlp_layer hidden, last;
    float *inputs;     /* a line for each row of the batch */
    float *transposed; /* the last layer's weights, a line for each class */
    uint8_t classes[MLP_BATCH_ROWS];
    size_t batch_rows;
    float rate, decay;
};

/* One step of Adam down the batch's cross-entropy. */
typedef void mlp_kernel(struct mlp *mlp);
SIMD_DECLARE(mlp_kernel, learn_batch);
