#include "hmm/json.h"

#include "text/json_texts.h"

const char *const hmm_emission_kind_names[] = { "categorical", "conditional", "gaussian", NULL };

static json_t *numbers_to_json(const double *numbers, size_t count)
{
    json_t *list = json_array();

    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_real(numbers[i]));
    return list;
}

static json_t *matrix_to_json(const double *numbers, size_t rows, size_t columns)
{
    json_t *list = json_array();

    for (size_t i = 0; i < rows; i++)
        json_array_append_new(list, numbers_to_json(numbers + i * columns, columns));
    return list;
}

static json_t *emission_to_json(const struct hmm_emission *emission, size_t states)
{
    const char *kind = hmm_emission_kind_names[emission->kind];

    if (emission->kind == HMM_GAUSSIAN)
        return json_pack("{ss ss ss* so so}", "kind", kind, "column", emission->column, "unit",
                         emission->unit, "means", numbers_to_json(emission->means, states),
                         "variances", numbers_to_json(emission->variances, states));
    return json_pack("{ss ss so so}", "kind", kind, "column", emission->column, "values",
                     json_texts((const char *const *)emission->values, SIZE_MAX), "probabilities",
                     matrix_to_json(emission->probabilities, states, emission->value_count));
}

json_t *hmm_to_json(const struct hmm *model)
{
    g_autoptr(json_t) priors = json_array(), emissions = json_array();

    for (size_t i = 0; i < model->emission_count; i++)
        if (model->emissions[i].kind == HMM_CLASSIFIER)
            json_array_append_new(priors, json_real(model->emissions[i].prior));
        else
            json_array_append_new(emissions, emission_to_json(&model->emissions[i], model->states));
    return json_pack("{ss si so so so so* so* sf so* ss* sO* sO* so*}", "format", HMM_FORMAT,
                     "version", HMM_FORMAT_VERSION, "states",
                     json_texts((const char *const *)model->names, SIZE_MAX), "start",
                     numbers_to_json(model->start, model->states), "transitions",
                     matrix_to_json(model->transitions, model->states, model->states), "hop",
                     model->hop > 0 ? json_real(model->hop) : NULL, "window",
                     model->window > 0 ? json_real(model->window) : NULL, "weight", model->weight,
                     "memory", model->memory < 1 ? json_real(model->memory) : NULL, "background",
                     model->background == HMM_NO_STATE ? NULL : model->names[model->background],
                     "priors", json_array_size(priors) ? priors : NULL, "emissions",
                     json_array_size(emissions) ? emissions : NULL, "synthetic",
                     model->synthetic ? json_true() : NULL);
}
