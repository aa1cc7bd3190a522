#include "hmm/model.h"

#include <math.h>
#include <string.h>

struct hmm *hmm_new(char *const *names)
{
    struct hmm *model = g_new0(struct hmm, 1);

    model->names = g_strdupv((char **)names);
    model->states = g_strv_length(model->names);
    model->start = g_new(double, model->states);
    model->transitions = g_new(double, model->states * model->states);
    model->weight = model->memory = 1;
    model->background = HMM_NO_STATE;
    for (size_t i = 0; i < model->states * model->states; i++)
        model->transitions[i] = model->start[i % model->states] = 1 / (double)model->states;
    return model;
}

void hmm_free(struct hmm *model)
{
    if (!model)
        return;
    for (size_t i = 0; i < model->emission_count; i++) {
        struct hmm_emission *emission = &model->emissions[i];

        g_free(emission->column);
        g_free(emission->unit);
        g_strfreev(emission->values);
        g_free(emission->probabilities);
        g_free(emission->means);
        g_free(emission->variances);
    }
    g_free(model->emissions);
    g_free(model->transitions);
    g_free(model->start);
    g_strfreev(model->names);
    g_free(model);
}

size_t hmm_find_name(char *const *names, const char *name)
{
    for (size_t i = 0; names[i]; i++)
        if (g_strcmp0(names[i], name) == 0)
            return i;
    return HMM_NO_STATE;
}

struct hmm_emission *hmm_add_emission(struct hmm *model, enum hmm_emission_kind kind,
                                      const char *column, const char *unit, char *const *values)
{
    size_t value_count = values ? g_strv_length((char **)values) : 0;
    size_t moments = kind == HMM_GAUSSIAN ? model->states : 0;

    model->emissions = g_renew(struct hmm_emission, model->emissions, model->emission_count + 1);
    model->emissions[model->emission_count] = (struct hmm_emission){
        .kind = kind,
        .column = g_strdup(column),
        .unit = g_strdup(unit),
        .values = g_strdupv((char **)values),
        .value_count = value_count,
        .probabilities = g_new(double, model->states *value_count),
        .means = g_new0(double, moments),
        .variances = g_new0(double, moments),
    };
    for (size_t i = 0; i < model->states * value_count; i++)
        model->emissions[model->emission_count].probabilities[i] = 1 / (double)value_count;
    return &model->emissions[model->emission_count++];
}

void hmm_add_classifier(struct hmm *model, const double *priors)
{
    for (size_t state = 0; state < model->states; state++) {
        g_autofree char *column = g_strconcat("p_", model->names[state], NULL);
        struct hmm_emission *emission = hmm_add_emission(model, HMM_CLASSIFIER, column, NULL, NULL);

        emission->state = state;
        emission->prior = priors[state];
    }
}

static void keep_memory(struct hmm *model, double share)
{
    for (size_t i = 0; i < model->states * model->states; i++)
        model->transitions[i] =
            share * model->transitions[i] + (1 - share) * model->start[i % model->states];
}

void hmm_apply_memory(struct hmm *model)
{
    keep_memory(model, model->memory);
    model->memory = 1;
}

void hmm_set_persistence(struct hmm *model, double persistence)
{
    for (size_t i = 0; i < model->states * model->states; i++)
        model->transitions[i] = i / model->states == i % model->states;
    keep_memory(model, persistence);
}

void hmm_pool_states(struct hmm *model, size_t apart, const double *shares)
{
    size_t states = model->states;
    double pooled = 0, leaving = 0, staying_apart = model->transitions[apart * states + apart];

    for (size_t from = 0; from < states; from++)
        if (from != apart) {
            pooled += model->start[from];
            leaving += model->start[from] * model->transitions[from * states + apart];
        }
    for (size_t from = 0; pooled > 0 && from < states; from++) {
        double to_apart = from == apart ? staying_apart : leaving / pooled;

        for (size_t to = 0; to < states; to++)
            model->transitions[from * states + to] =
                to == apart ? to_apart : (1 - to_apart) * shares[to];
        if (from != apart)
            model->start[from] = pooled * shares[from];
    }
    for (size_t i = 0; i < model->emission_count; i++)
        model->emissions[i].prior = model->start[model->emissions[i].state];
}

/* left = left x right, which may be the same matrix. */
static void multiply(double *left, const double *right, size_t size)
{
    g_autofree double *product = g_new0(double, size *size);

    for (size_t i = 0; i < size; i++) {
        for (size_t k = 0; k < size; k++)
            for (size_t j = 0; j < size; j++)
                product[i * size + j] += left[i * size + k] * right[k * size + j];
        hmm_normalize(product + i * size, size);
    }
    memcpy(left, product, size * size * sizeof *left);
}

/* Whole steps are powers of the matrix. A fraction of a step is a step taken with that chance,
 * which unlike a matrix root always exists. */
void hmm_set_hop(struct hmm *model, double hop)
{
    size_t states = model->states;
    double steps = fmin(hop / model->hop, G_MAXINT), fraction = steps - floor(steps);
    g_autofree double *power = g_memdup2(model->transitions, states * states * sizeof *power);

    for (size_t i = 0; i < states * states; i++)
        model->transitions[i] = fraction * power[i] + (i / states == i % states ? 1 - fraction : 0);
    for (size_t whole = (size_t)steps; whole > 0; whole /= 2) {
        if (whole % 2)
            multiply(model->transitions, power, states);
        multiply(power, power, states);
    }
    if (hop < fmin(model->hop, model->window))
        model->weight *= hop / fmin(model->hop, model->window);
    model->hop = hop;
}

double hmm_normalize(double *values, size_t count)
{
    double sum = 0;

    for (size_t i = 0; i < count; i++)
        sum += values[i];
    for (size_t i = 0; sum > 0 && i < count; i++)
        values[i] /= sum;
    return sum;
}
