#include "learn/prepare.h"

#define TOO_WIDE "it would need over a million inner values a row; use fewer features or trees"

void find_moments(const float *values, const uint8_t *classes, size_t rows, struct moments *moments,
                  size_t class_count)
{
    for (size_t c = 0; c < class_count; c++)
        moments[c] = (struct moments){ .low = INFINITY, .high = -INFINITY };
    for (size_t i = 0; i < rows; i++) {
        struct moments *own = &moments[classes ? classes[i] : 0];

        if (isfinite(values[i])) {
            own->count++;
            own->mean += values[i];
            own->low = MIN(own->low, values[i]);
            own->high = MAX(own->high, values[i]);
        }
    }
    for (size_t c = 0; c < class_count; c++)
        moments[c].mean /= MAX(moments[c].count, 1);
    for (size_t i = 0; i < rows; i++) {
        struct moments *own = &moments[classes ? classes[i] : 0];

        if (isfinite(values[i]))
            own->squares += (values[i] - own->mean) * (values[i] - own->mean);
    }
}

static float inverse_of(double spread)
{
    return (float)MIN(1 / spread, G_MAXFLOAT);
}

static void add_numeric(struct mapping *mapping, uint32_t feature, struct moments moments,
                        enum scaling scaling)
{
    double spread = scaling == SCALING_RANGE       ? (double)moments.high - moments.low
                    : scaling == SCALING_DEVIATION ? sqrt(moments.squares / moments.count)
                                                   : 1;

    if (moments.low < moments.high)
        mapping->inputs[mapping->input_count++] = (struct input){ .feature = feature,
                                                                  .centre = (float)moments.mean,
                                                                  .factor = inverse_of(spread) };
}

/* Of two values, one column says all. */
static void add_nominal(struct mapping *mapping, uint32_t feature, const float *values, size_t rows,
                        size_t value_count)
{
    float counts[DATASET_MAX_VALUES], present = 0;
    size_t first = mapping->input_count;

    memset(counts, 0, value_count * sizeof *counts);
    for (size_t i = 0; i < rows; i++)
        if (isfinite(values[i])) {
            counts[(size_t)values[i]]++;
            present++;
        }
    for (uint32_t value = 0; value < value_count; value++)
        if (counts[value] > 0 && counts[value] < present)
            mapping->inputs[mapping->input_count++] =
                (struct input){ feature, value + 1, counts[value] / present, .factor = 1 };
    mapping->input_count -= mapping->input_count == first + 2;
}

static struct mapping *add_mapping(struct fit *fit, size_t most_inputs)
{
    struct classifier *result = fit->result;
    struct mapping *mapping = &result->mappings[result->mapping_count++];

    if (most_inputs > MAPPING_MAX_WIDTH)
        fit->failure = TOO_WIDE;
    else
        mapping->inputs = pool_new(&result->pool, struct input, most_inputs);
    return mapping->inputs ? mapping : NULL;
}

struct layer *add_layer(struct fit *fit, struct mapping *mapping, enum activation activation,
                        size_t count)
{
    struct layer *layer = &mapping->layers[mapping->layer_count++];

    if (count > MAPPING_MAX_WIDTH)
        fit->failure = TOO_WIDE;
    else
        *layer =
            (struct layer){ activation, count, pool_new(&fit->result->pool, struct unit, count) };
    return layer->units ? layer : NULL;
}

struct mapping *fit_inputs(struct fit *fit, enum scaling scaling, struct pool *pool,
                           struct matrix *inputs)
{
    const struct dataset *data = fit->data;
    float *buffer = pool_new(pool, float, fit->rows.count);
    size_t most = 0;

    for (size_t i = 0; i < data->feature_count; i++)
        most += MAX(data->value_counts[i], 1);

    struct mapping *mapping = add_mapping(fit, most);

    if (!mapping || !buffer)
        return NULL;
    for (uint32_t i = 0; i < data->feature_count; i++) {
        const float *values = dataset_column(data, i, fit->rows, buffer);
        struct moments moments;

        if (data->value_counts[i]) {
            add_nominal(mapping, i, values, fit->rows.count, data->value_counts[i]);
        } else {
            find_moments(values, NULL, fit->rows.count, &moments, 1);
            add_numeric(mapping, i, moments, scaling);
        }
    }
    return mapping_apply(mapping, data, fit->rows, pool, inputs) ? mapping : NULL;
}

/* Nominal features and missing values stay as they are. */
static bool scale_features(struct fit *fit, struct pool *pool, struct matrix *scaled)
{
    const struct dataset *data = fit->data;
    float *buffer = pool_new(pool, float, fit->rows.count);
    struct mapping *mapping = add_mapping(fit, data->feature_count);

    if (!mapping || !buffer)
        return false;
    for (uint32_t i = 0; i < data->feature_count; i++) {
        struct input input = { .feature = i, .factor = 1, .if_missing = NAN };
        struct moments moments;

        find_moments(dataset_column(data, i, fit->rows, buffer), NULL, fit->rows.count, &moments,
                     1);
        if (!data->value_counts[i] && moments.count > 0) {
            input.centre = moments.low;
            input.factor =
                moments.low < moments.high ? inverse_of((double)moments.high - moments.low) : 0;
        }
        mapping->inputs[mapping->input_count++] = input;
    }
    if (!mapping_apply(mapping, data, fit->rows, pool, scaled))
        return false;
    scaled->data.value_counts = data->value_counts;
    return true;
}

static bool project_features(struct fit *fit, struct pool *pool, struct matrix *projected)
{
    const struct learner_settings *settings = fit->settings;
    SCRATCH(scratch);
    struct matrix inputs;
    struct mapping *mapping =
        fit_inputs(fit, settings->scale ? SCALING_RANGE : SCALING_NONE, &scratch, &inputs);
    struct layer *layer =
        mapping ? add_layer(fit, mapping, ACTIVATION_LINEAR, mapping->input_count) : NULL;

    return layer &&
           fit_axes(fit, &inputs, dataset_all(&inputs.data), NULL, mapping->input_count,
                    settings->variance > 0 ? settings->variance : 0.95, layer->units,
                    &layer->count) &&
           layer_apply(layer, &inputs, pool, projected);
}

bool prepare_features(struct fit *fit, struct pool *pool, struct matrix *prepared)
{
    return fit->settings->pca ? project_features(fit, pool, prepared)
                              : scale_features(fit, pool, prepared);
}
