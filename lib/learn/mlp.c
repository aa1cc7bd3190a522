#include "learn/mlp.h"

#include "learn/prepare.h"

#define FIRST_RATE 0.01

/* The weight of the penalty on large weights, in rows: more rows outweigh it. */
#define PRIOR_ROWS 1.0

static bool start_layer(struct mlp_layer *layer, size_t inputs, size_t units, struct random *random,
                        struct pool *pool)
{
    size_t stride = whole_vectors(units), cells = (inputs + 1) * stride;
    double bound = sqrt(6 / (double)(inputs + units));

    *layer = (struct mlp_layer){ .input_count = inputs,
                                 .unit_count = units,
                                 .stride = stride,
                                 .weights = pool_new(pool, float, cells),
                                 .gradients = pool_new(pool, float, cells),
                                 .means = pool_new(pool, float, cells),
                                 .squares = pool_new(pool, float, cells),
                                 .outputs = pool_new(pool, float, MLP_BATCH_ROWS *stride),
                                 .errors = pool_new(pool, float, MLP_BATCH_ROWS *stride) };
    if (pool->failed)
        return false;
    for (size_t i = 0; i < inputs; i++)
        for (size_t unit = 0; unit < units; unit++)
            layer->weights[i * stride + unit] = (float)random_between(random, -bound, bound);
    return true;
}

static bool keep_layer(struct fit *fit, struct mapping *mapping, const struct mlp_layer *trained,
                       enum activation activation)
{
    size_t inputs = trained->input_count;
    struct layer *layer = add_layer(fit, mapping, activation, trained->unit_count);
    float *weights = pool_new(&fit->result->pool, float, inputs * trained->unit_count);

    if (!layer || !weights)
        return false;
    for (size_t unit = 0; unit < layer->count; unit++, weights += inputs) {
        for (size_t i = 0; i < inputs; i++)
            weights[i] = trained->weights[i * trained->stride + unit];
        layer->units[unit] = (struct unit){
            .count = inputs,
            .weights = weights,
            .bias = trained->weights[inputs * trained->stride + unit],
        };
    }
    return true;
}

/* The rate falls evenly to 0. `by_row` holds each row's inputs together. */
static bool train(struct fit *fit, struct mlp *mlp, const float *by_row, uint32_t *order,
                  struct random *random)
{
    mlp_kernel *learn = SIMD_CHOOSE(learn_batch);
    size_t rows = fit->rows.count, width = mlp->hidden.input_count;
    size_t epochs = setting_or(fit->settings->epochs, CLAMP(400000 / rows, 20, 100));
    size_t batches = (rows + MLP_BATCH_ROWS - 1) / MLP_BATCH_ROWS, steps = epochs * batches;

    for (size_t step = 0; step < steps; step++) {
        size_t batch = step % batches, first = batch * rows / batches;

        mlp->batch_rows = (batch + 1) * rows / batches - first;
        mlp->rate = (float)(FIRST_RATE * (double)(steps - step) / (double)steps);
        for (size_t i = 0; i < mlp->batch_rows; i++) {
            size_t row = draw_next(random, order, first + i, rows);

            memcpy(mlp->inputs + i * width, by_row + row * width, width * sizeof *by_row);
            mlp->classes[i] = fit->classes[row];
        }
        learn(mlp);
        if (batch + 1 == batches && !fit_step(fit, epochs))
            return false;
    }
    return true;
}

bool fit_mlp(struct fit *fit)
{
    SCRATCH(scratch);
    struct matrix inputs;
    struct mapping *mapping = fit_inputs(fit, SCALING_DEVIATION, &scratch, &inputs);

    if (!mapping)
        return false;

    size_t rows = fit->rows.count, width = mapping->input_count;
    size_t hidden = setting_or(fit->settings->hidden, 64);
    struct random random = fit_random(fit, 0);
    float *by_row = matrix_by_row(&inputs, dataset_all(&inputs.data), &scratch);
    uint32_t *order = first_numbers(&scratch, rows);
    struct mlp mlp = {
        .inputs = pool_new(&scratch, float, MLP_BATCH_ROWS *width),
        .transposed = pool_new(&scratch, float, fit->class_count *whole_vectors(hidden)),
        .decay = (float)(PRIOR_ROWS / (double)rows),
    };

    if (!start_layer(&mlp.hidden, width, hidden, &random, &scratch) ||
        !start_layer(&mlp.last, hidden, fit->class_count, &random, &scratch))
        return false;
    fit->result->verdict = VERDICT_SOFTMAX;
    return train(fit, &mlp, by_row, order, &random) &&
           keep_layer(fit, mapping, &mlp.hidden, ACTIVATION_RECTIFIED) &&
           keep_layer(fit, mapping, &mlp.last, ACTIVATION_LINEAR);
}
