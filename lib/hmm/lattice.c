#include "hmm/lattice.h"

#include <math.h>

#include "base/simd.h"

SIMD_DECLARE(lattice_variant, lattice_kernels);

/* With a transition less likely than this, a path that underflows could matter later. */
static const double LEAST_SCALED_TRANSITION = 1e-60;

static double *tabulate(const struct hmm *model, const struct hmm_emission *emission)
{
    size_t stride = hmm_stride(model), values = emission->value_count;
    double *table = g_new0(double, (emission->kind == HMM_GAUSSIAN ? 3 : values) * stride);

    for (size_t state = 0; state < model->states; state++) {
        for (size_t value = 0; value < values; value++)
            table[value * stride + state] = log(emission->probabilities[state * values + value]);
        if (emission->kind == HMM_GAUSSIAN) {
            table[state] = emission->means[state];
            table[stride + state] = -0.5 / emission->variances[state];
            table[2 * stride + state] = -0.5 * log(2 * M_PI * emission->variances[state]);
        }
    }
    return table;
}

static bool is_connected(const struct hmm *model)
{
    for (size_t i = 0; i < model->states * model->states; i++)
        if (model->transitions[i] < LEAST_SCALED_TRANSITION)
            return false;
    return true;
}

double lattice_number(const struct lattice *lattice, double probability)
{
    return lattice->algebra == ALGEBRA_SCALED ? probability : log(probability);
}

void lattice_init(struct lattice *lattice, const struct hmm *model, bool best_path)
{
    size_t states = model->states, stride = hmm_stride(model);
    bool connected = is_connected(model);

    *lattice = (struct lattice){
        .model = model,
        .algebra = best_path   ? ALGEBRA_BEST
                   : connected ? ALGEBRA_SCALED
                               : ALGEBRA_LOGS,
        .connected = connected,
        .stride = stride,
        .kernels = SIMD_CHOOSE(lattice_kernels),
        .padding = g_new(double, stride),
        .log_start = g_new(double, stride),
        .onward = g_new(double, states *stride),
        .backward = g_new(double, states *stride),
        .tables = g_new(double *, model->emission_count),
    };
    for (size_t j = 0; j < stride; j++) {
        lattice->padding[j] = j < states ? 0 : -INFINITY;
        lattice->log_start[j] = j < states ? log(model->start[j]) : 0;
        for (size_t i = 0; i < states; i++) {
            lattice->onward[i * stride + j] =
                lattice_number(lattice, j < states ? model->transitions[i * states + j] : 0);
            lattice->backward[i * stride + j] =
                lattice_number(lattice, j < states ? model->transitions[j * states + i] : 0);
        }
    }
    for (size_t i = 0; i < model->emission_count; i++)
        lattice->tables[i] = tabulate(model, &model->emissions[i]);
    if (model->emission_count == 1 && model->emissions[0].values) {
        lattice->ready = g_new(double, (model->emissions[0].value_count + 1) * stride);
        lattice->ready_factors = g_new(double, model->emissions[0].value_count + 1);
        lattice->kernels->prepare(lattice);
    }
}

void lattice_clear(struct lattice *lattice)
{
    for (size_t i = 0; i < lattice->model->emission_count; i++)
        g_free(lattice->tables[i]);
    g_free(lattice->tables);
    g_free(lattice->padding);
    g_free(lattice->log_start);
    g_free(lattice->onward);
    g_free(lattice->backward);
    g_free(lattice->ready);
    g_free(lattice->ready_factors);
    g_free(lattice->evidence);
    g_free(lattice->forward);
}
