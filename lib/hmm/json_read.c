#include "hmm/json.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "text/number.h"

/* Lets 0.33, 0.33 and 0.33 pass. */
static const double SUM_TOLERANCE = 0.015;

static bool fail_to_unpack(const json_error_t *fault, GError **error)
{
    const char *keys = strstr(fault->text, "unpacked: ");

    return keys ? fail(error, "unknown key: %s; see ethoduct-hmm(5)", keys + strlen("unpacked: "))
                : fail(error, "%s; see ethoduct-hmm(5)", fault->text);
}

static char **read_texts(json_t *list, const char *key, size_t most, GError **error)
{
    size_t count = json_array_size(list);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(GStrv) texts = g_new0(char *, count + 1);

    for (size_t i = 0; i < count; i++) {
        json_t *item = json_array_get(list, i);
        char number[NUMBER_TEXT_SIZE] = "";

        if (json_is_number(item))
            number[number_format_double(number, json_number_value(item))] = '\0';
        texts[i] = g_strdup(json_is_string(item) ? json_string_value(item) : number);
        if (!*texts[i] || !g_hash_table_add(seen, texts[i]))
            break;
    }
    if (count > 0 && count <= most && g_hash_table_size(seen) == count)
        return g_steal_pointer(&texts);
    error_set(error, ERROR_DATA, "\"%s\" must be a list of 1 to %zu different names", key, most);
    return NULL;
}

static bool read_numbers(json_t *list, const char *key, double *numbers, size_t count,
                         GError **error)
{
    for (size_t i = 0; i < count; i++) {
        if (json_array_size(list) != count || !json_is_number(json_array_get(list, i)))
            return fail(error, "\"%s\" needs a list of %zu numbers", key, count);
        numbers[i] = json_number_value(json_array_get(list, i));
    }
    return true;
}

static bool read_matrix(json_t *list, const char *key, double *numbers, size_t states,
                        size_t columns, GError **error)
{
    if (json_array_size(list) != states)
        return fail(error, "\"%s\" needs a list for each of the %zu states", key, states);
    for (size_t i = 0; i < states; i++)
        if (!read_numbers(json_array_get(list, i), key, numbers + i * columns, columns, error))
            return false;
    return true;
}

/* Checks the probabilities that lie `step` apart, and makes their sum exact. */
static bool take_distribution(double *values, size_t count, size_t step, const char *key,
                              const char *name, GError **error)
{
    double sum = 0;

    for (size_t i = 0; i < count; i++) {
        if (values[i * step] < 0)
            return fail(error, "\"%s\" holds the negative probability %g", key, values[i * step]);
        sum += values[i * step];
    }
    if (fabs(sum - 1) > SUM_TOLERANCE)
        return name ? fail(error, "\"%s\" must sum to 1 for '%s', not to %g", key, name, sum)
                    : fail(error, "\"%s\" must sum to 1, not to %g", key, sum);
    for (size_t i = 0; i < count; i++)
        values[i * step] /= sum;
    return true;
}

static bool read_distribution(json_t *list, const char *key, double *values, size_t count,
                              GError **error)
{
    return read_numbers(list, key, values, count, error) &&
           take_distribution(values, count, 1, key, NULL, error);
}

static bool read_rows(json_t *list, const char *key, const struct hmm *model, double *values,
                      size_t columns, GError **error)
{
    bool ok = read_matrix(list, key, values, model->states, columns, error);

    for (size_t i = 0; ok && i < model->states; i++)
        ok = take_distribution(values + i * columns, columns, 1, key, model->names[i], error);
    return ok;
}

static bool read_gaussian(struct hmm *model, json_t *json, GError **error)
{
    const char *kind, *column, *unit = NULL;
    json_t *means, *variances;
    json_error_t fault;

    if (json_unpack_ex(json, &fault, JSON_STRICT, "{ss ss s?s so so}", "kind", &kind, "column",
                       &column, "unit", &unit, "means", &means, "variances", &variances))
        return fail_to_unpack(&fault, error);

    struct hmm_emission *emission = hmm_add_emission(model, HMM_GAUSSIAN, column, unit, NULL);

    if (!read_numbers(means, "means", emission->means, model->states, error) ||
        !read_numbers(variances, "variances", emission->variances, model->states, error))
        return false;
    for (size_t i = 0; i < model->states; i++)
        if (emission->variances[i] < DBL_MIN)
            return fail(error, "the variance for '%s' must be above 0", model->names[i]);
    return true;
}

static bool read_table(struct hmm *model, enum hmm_emission_kind kind, json_t *json, GError **error)
{
    const char *kind_name, *column, *key = "probabilities";
    json_t *list, *table;
    json_error_t fault;

    if (json_unpack_ex(json, &fault, JSON_STRICT, "{ss ss so so}", "kind", &kind_name, "column",
                       &column, "values", &list, key, &table))
        return fail_to_unpack(&fault, error);

    g_auto(GStrv) values = read_texts(list, "values", HMM_MAX_VALUES, error);

    if (!values)
        return false;

    double *cells = hmm_add_emission(model, kind, column, NULL, values)->probabilities;
    size_t count = g_strv_length(values);

    if (kind == HMM_CATEGORICAL)
        return read_rows(table, key, model, cells, count, error);

    bool ok = read_matrix(table, key, cells, model->states, count, error);

    for (size_t i = 0; ok && i < count; i++)
        ok = take_distribution(cells + i, model->states, count, key, values[i], error);
    return ok;
}

static bool read_emission(struct hmm *model, json_t *json, GError **error)
{
    const char *name = json_string_value(json_object_get(json, "kind"));

    for (enum hmm_emission_kind kind = 0; hmm_emission_kind_names[kind]; kind++)
        if (g_strcmp0(name, hmm_emission_kind_names[kind]) == 0)
            return kind == HMM_GAUSSIAN ? read_gaussian(model, json, error)
                                        : read_table(model, kind, json, error);
    return fail(error, "\"kind\" must be categorical, conditional or gaussian");
}

static bool read_emissions(struct hmm *model, json_t *priors, json_t *emissions, GError **error)
{
    double shares[HMM_MAX_STATES];

    if (priors && !read_distribution(priors, "priors", shares, model->states, error))
        return false;
    if (priors)
        hmm_add_classifier(model, shares);
    if (emissions ? json_array_size(emissions) == 0 : !priors)
        return fail(error, "it needs a list of \"emissions\", or a classifier's \"priors\"");
    for (size_t i = 0; i < json_array_size(emissions); i++)
        if (!read_emission(model, json_array_get(emissions, i), error)) {
            g_prefix_error(error, "emission %zu: ", i + 1);
            return false;
        }
    return true;
}

static bool read_chain(struct hmm *model, json_t *start, json_t *transitions, GError **error)
{
    size_t states = model->states;

    if (start && !read_distribution(start, "start", model->start, states, error))
        return false;
    if (transitions)
        return read_rows(transitions, "transitions", model, model->transitions, states, error);
    hmm_set_persistence(model, 0);
    return true;
}

static bool check_format(json_t *json, GError **error)
{
    if (g_strcmp0(json_string_value(json_object_get(json, "format")), HMM_FORMAT) != 0)
        return fail(error, "not a hidden Markov model: it lacks \"format\": \"" HMM_FORMAT "\"");
    if (json_number_value(json_object_get(json, "version")) != HMM_FORMAT_VERSION)
        return fail(error, "this ethoduct reads only \"version\": %d; a later one needs an upgrade",
                    HMM_FORMAT_VERSION);
    return true;
}

static bool read_model(json_t *json, struct hmm **model, GError **error)
{
    json_t *states, *start = NULL, *transitions = NULL, *priors = NULL, *emissions = NULL, *unread;
    double hop = 0, window = 0, weight = 1, memory = 1;
    const char *background = NULL;
    int synthetic = 0;
    json_error_t fault;

    if (json_unpack_ex(
            json, &fault, JSON_STRICT, "{so so s?o s?o so s?o s?o s?o s?o s?F s?F s?F s?F s?s s?b}",
            "format", &unread, "version", &unread, "comment", &unread, "training", &unread,
            "states", &states, "start", &start, "transitions", &transitions, "priors", &priors,
            "emissions", &emissions, "hop", &hop, "window", &window, "weight", &weight, "memory",
            &memory, "background", &background, "synthetic", &synthetic))
        return fail_to_unpack(&fault, error);
    if (hop < 0 || window < 0 || weight <= 0)
        return fail(error, "\"hop\", \"window\" and \"weight\" must be above 0");
    if (memory < 0 || memory > 1)
        return fail(error, "\"memory\" must be from 0 to 1");

    g_auto(GStrv) names = read_texts(states, "states", HMM_MAX_STATES, error);

    if (!names)
        return false;
    *model = hmm_new(names);
    (*model)->hop = hop;
    (*model)->window = window;
    (*model)->weight = weight;
    (*model)->memory = memory;
    (*model)->background = hmm_find_name(names, background);
    (*model)->synthetic = synthetic;
    if (background && (*model)->background == HMM_NO_STATE)
        return fail(error, "\"background\" must be one of the \"states\"");
    return read_chain(*model, start, transitions, error) &&
           read_emissions(*model, priors, emissions, error);
}

struct hmm *hmm_from_json(json_t *json, GError **error)
{
    OWNED(hmm) model = NULL;

    return check_format(json, error) && read_model(json, &model, error) ? g_steal_pointer(&model)
                                                                        : NULL;
}
