#include "hmm/tally.h"

#include <math.h>
#include <string.h>

/* Of the column's own variance. It keeps a state from collapsing onto one value. */
static const double LEAST_VARIANCE_SHARE = 1e-8;

typedef double pair __attribute__((vector_size(16), aligned(8), may_alias));

static size_t sum_count(const struct hmm *model, size_t column)
{
    const struct hmm_emission *emission = &model->emissions[column];

    return (emission->kind == HMM_GAUSSIAN ? 3 : emission->value_count) * hmm_stride(model);
}

static void measure(struct column_tally *tally, const double *values, size_t rows, size_t step)
{
    double count = 0, sum = 0, squares = 0, origin = NAN;

    for (size_t t = 0; t < rows; t++) {
        double value = values[t * step];

        if (isnan(value))
            continue;
        origin = count++ > 0 ? origin : value;
        sum += value - origin;
        squares += (value - origin) * (value - origin);
    }
    tally->mean = count > 0 ? origin + sum / count : 0;
    tally->variance = count > 0 ? (squares - sum * sum / count) / count : 0;
    if (!(tally->variance > 0))
        tally->variance = 1;
}

struct tally *tally_new(struct hmm *model, const struct hmm_data *data)
{
    struct tally *tally = g_new0(struct tally, 1);

    tally->model = model;
    tally->flows = g_new0(double, model->states *hmm_stride(model));
    tally->columns = g_new0(struct column_tally, model->emission_count);
    for (size_t i = 0; i < model->emission_count; i++) {
        tally->columns[i].sums = g_new0(double, sum_count(model, i) + 1);
        if (model->emissions[i].kind == HMM_GAUSSIAN)
            measure(&tally->columns[i], data->observations + i, data->rows, model->emission_count);
    }
    return tally;
}

void tally_free(struct tally *tally)
{
    for (size_t i = 0; i < tally->model->emission_count; i++)
        g_free(tally->columns[i].sums);
    g_free(tally->columns);
    g_free(tally->flows);
    g_free(tally);
}

static inline void add_row(double *sums, const double *weights, size_t states, double factor)
{
    for (size_t i = 0; i < states; i += 2)
        *(pair *)(sums + i) += *(const pair *)(weights + i) * factor;
}

void tally_observe(struct tally *tally, const double *observations, const double *weights,
                   size_t count)
{
    const struct hmm *model = tally->model;
    size_t states = model->states, stride = hmm_stride(model), width = model->emission_count;

    for (size_t i = 0; i < width; i++) {
        enum hmm_emission_kind kind = model->emissions[i].kind;
        double *sums = tally->columns[i].sums, mean = tally->columns[i].mean;

        for (size_t t = 0; t < count; t++) {
            const double *row = weights + t * stride, x = observations[t * width + i];

            if (kind == HMM_CATEGORICAL && !isnan(x)) {
                add_row(sums + (size_t)(int)x * stride, row, states, 1);
            } else if (kind == HMM_GAUSSIAN && !isnan(x)) {
                add_row(sums, row, states, 1);
                add_row(sums + stride, row, states, x - mean);
                add_row(sums + 2 * stride, row, states, (x - mean) * (x - mean));
            }
        }
    }
}

void estimate_distribution(double *probabilities, size_t size, const double *counts, size_t step,
                           double smoothing)
{
    double total = 0;

    for (size_t i = 0; i < size; i++)
        total += probabilities[i] > 0 ? counts[i * step] + smoothing : 0;
    for (size_t i = 0; total > 0 && i < size; i++)
        if (probabilities[i] > 0)
            probabilities[i] = (counts[i * step] + smoothing) / total;
}

/* A state with too few rows to have a spread, or a mean, takes the whole column's. */
static void estimate_gaussian(struct hmm_emission *emission, size_t state,
                              const struct column_tally *column, size_t stride)
{
    const double *sums = column->sums + state;
    double weight = sums[0], offset = weight > 0 ? sums[stride] / weight : 0;

    emission->means[state] = column->mean + offset;
    emission->variances[state] = weight > 1 ? fmax(sums[2 * stride] / weight - offset * offset,
                                                   LEAST_VARIANCE_SHARE * column->variance)
                                            : column->variance;
}

void tally_apply(struct tally *tally, double smoothing)
{
    struct hmm *model = tally->model;
    size_t states = model->states, stride = hmm_stride(model);

    for (size_t state = 0; state < states; state++)
        estimate_distribution(model->transitions + state * states, states,
                              tally->flows + state * stride, 1, smoothing);
    memset(tally->flows, 0, states * stride * sizeof(double));
    for (size_t i = 0; i < model->emission_count; i++) {
        struct hmm_emission *emission = &model->emissions[i];

        for (size_t state = 0; state < states; state++)
            if (emission->kind == HMM_GAUSSIAN)
                estimate_gaussian(emission, state, &tally->columns[i], stride);
            else if (emission->kind == HMM_CATEGORICAL)
                estimate_distribution(emission->probabilities + state * emission->value_count,
                                      emission->value_count, tally->columns[i].sums + state, stride,
                                      smoothing);
        memset(tally->columns[i].sums, 0, sum_count(model, i) * sizeof(double));
    }
}
