#include "learn/vectors.h"

#include <math.h>

#include "learn/classifier_parts.h"
#include "learn/mlp.h"

/* Keeps Adam's sums for an idle unit from becoming subnormal, which is slow. */
#define TINY 1e-15F

static void forward(struct mlp_layer *layer, const float *inputs, size_t input_stride, size_t rows,
                    bool rectified)
{
    const float *biases = layer->weights + layer->input_count * layer->stride;

    for (size_t row = 0; row < rows; row++) {
        float *out = layer->outputs + row * layer->stride;

        sum_lines((struct line_sum){ layer->weights, inputs + row * input_stride,
                                     .count = layer->input_count, layer->stride, 1 },
                  out);
        for (size_t i = 0; i < layer->stride; i += SIMD_LANES) {
            simd_float value = vector_load(out + i) + vector_load(biases + i);

            vector_store(out + i,
                         rectified ? vector_choose(value > 0, value, (simd_float){ 0 }) : value);
        }
    }
}

static void find_errors(struct mlp *mlp)
{
    struct mlp_layer *last = &mlp->last, *hidden = &mlp->hidden;

    for (size_t c = 0; c < last->unit_count; c++)
        for (size_t i = 0; i < hidden->unit_count; i++)
            mlp->transposed[c * hidden->stride + i] = last->weights[i * last->stride + c];
    for (size_t row = 0; row < mlp->batch_rows; row++) {
        float *errors = last->errors + row * last->stride;

        memcpy(errors, last->outputs + row * last->stride, last->unit_count * sizeof *errors);
        softmax(errors, last->unit_count);
        errors[mlp->classes[row]] -= 1;
        sum_lines((struct line_sum){ mlp->transposed, errors, .count = last->unit_count,
                                     hidden->stride, 1 },
                  hidden->errors + row * hidden->stride);
    }
    for (size_t i = 0; i < mlp->batch_rows * hidden->stride; i += SIMD_LANES)
        vector_store(hidden->errors + i,
                     vector_choose(vector_load(hidden->outputs + i) > 0,
                                   vector_load(hidden->errors + i), (simd_float){ 0 }));
}

static void descend(const struct mlp *mlp, struct mlp_layer *layer, const float *inputs,
                    size_t input_stride)
{
    static const float one = 1;
    size_t weight_count = layer->input_count * layer->stride;
    float per_row = 1 / (float)mlp->batch_rows;

    for (size_t i = 0; i <= layer->input_count; i++) {
        bool is_bias = i == layer->input_count;

        sum_lines((struct line_sum){ layer->errors, is_bias ? &one : inputs + i,
                                     .count = mlp->batch_rows, layer->stride,
                                     is_bias ? 0 : input_stride },
                  layer->gradients + i * layer->stride);
    }
    for (size_t i = 0; i < weight_count + layer->stride; i += SIMD_LANES) {
        simd_float weight = vector_load(layer->weights + i), root;
        simd_float gradient = vector_load(layer->gradients + i) * per_row +
                              weight * (i < weight_count ? mlp->decay : 0) + TINY;
        simd_float mean = 0.9F * vector_load(layer->means + i) + 0.1F * gradient;
        simd_float square =
            0.99F * vector_load(layer->squares + i) + 0.01F * gradient * gradient + TINY;

        for (int lane = 0; lane < SIMD_LANES; lane++)
            root[lane] = sqrtf(square[lane]);
        vector_store(layer->means + i, mean);
        vector_store(layer->squares + i, square);
        vector_store(layer->weights + i, weight - mlp->rate * mean / root);
    }
}

void SIMD_VARIANT(learn_batch)(struct mlp *mlp)
{
    forward(&mlp->hidden, mlp->inputs, mlp->hidden.input_count, mlp->batch_rows, true);
    forward(&mlp->last, mlp->hidden.outputs, mlp->hidden.stride, mlp->batch_rows, false);
    find_errors(mlp);
    descend(mlp, &mlp->last, mlp->hidden.outputs, mlp->hidden.stride);
    descend(mlp, &mlp->hidden, mlp->inputs, mlp->hidden.input_count);
}
