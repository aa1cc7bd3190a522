#include "learn/mapping.h"

#include <math.h>

static bool matrix_make(struct matrix *matrix, size_t rows, size_t width, struct pool *pool)
{
    const float **columns = pool_new(pool, const float *, width);

    matrix->data = (struct dataset){ .row_count = rows,
                                     .feature_count = width,
                                     .columns = columns,
                                     .value_counts = pool_new(pool, uint32_t, width) };
    matrix->stride = whole_vectors(rows);
    matrix->values = pool_new(pool, float, width * matrix->stride);
    if (pool->failed)
        return false;
    for (size_t i = 0; i < width; i++)
        columns[i] = matrix->values + i * matrix->stride;
    return true;
}

float *matrix_by_row(const struct matrix *matrix, struct subset rows, struct pool *pool)
{
    size_t width = matrix->data.feature_count;
    float *values = pool_new(pool, float, rows.count *width);

    for (size_t row = 0; values && row < rows.count; row++)
        for (size_t i = 0; i < width; i++)
            values[row * width + i] = matrix->data.columns[i][subset_row(rows, row)];
    return values;
}

bool layer_apply(const struct layer *layer, const struct matrix *in, struct pool *pool,
                 struct matrix *out)
{
    if (!matrix_make(out, in->data.row_count, layer->count, pool))
        return false;
    SIMD_CHOOSE(run_layer)(layer, in, out->values);
    return true;
}

static void apply_input(struct input input, const struct dataset *data, struct subset rows,
                        float *out)
{
    const float *values = dataset_column(data, input.feature, rows, out);

    for (size_t i = 0; i < rows.count; i++) {
        double x = input.value ? (float)(values[i] == (float)(input.value - 1)) : values[i];

        out[i] =
            isfinite(values[i]) ? (float)((x - input.centre) * input.factor) : input.if_missing;
    }
}

bool mapping_apply(const struct mapping *mapping, const struct dataset *data, struct subset rows,
                   struct pool *pool, struct matrix *out)
{
    if (!matrix_make(out, rows.count, mapping->input_count, pool))
        return false;
    for (size_t i = 0; i < mapping->input_count; i++)
        apply_input(mapping->inputs[i], data, rows, out->values + i * out->stride);
    for (size_t i = 0; i < mapping->layer_count; i++) {
        struct matrix in = *out;

        if (!layer_apply(&mapping->layers[i], &in, pool, out))
            return false;
    }
    return true;
}

size_t mapping_width(const struct mapping *mapping)
{
    return mapping->layer_count ? mapping->layers[mapping->layer_count - 1].count
                                : mapping->input_count;
}

static void pack_layer(const struct layer *layer, GByteArray *out)
{
    put_count(out, layer->activation);
    put_count(out, layer->count);
    for (size_t i = 0; i < layer->count; i++) {
        const struct unit *unit = &layer->units[i];

        put_count(out, unit->count);
        put_count(out, unit->sources != NULL);
        for (size_t k = 0; unit->sources && k < unit->count; k++)
            put_count(out, unit->sources[k]);
        put_floats(out, unit->weights, unit->count);
        put_floats(out, &unit->bias, 1);
    }
}

void mapping_pack(const struct mapping *mapping, GByteArray *out)
{
    put_count(out, mapping->input_count);
    for (size_t i = 0; i < mapping->input_count; i++) {
        const struct input *input = &mapping->inputs[i];

        put_count(out, input->feature);
        put_count(out, input->value);
        put_floats(out, (float[]){ input->centre, input->factor, input->if_missing }, 3);
    }
    put_count(out, mapping->layer_count);
    for (size_t i = 0; i < mapping->layer_count; i++)
        pack_layer(&mapping->layers[i], out);
}

static void unpack_layer(struct layer *layer, size_t width, struct decoder *decoder)
{
    layer->activation = get_count(decoder, ACTIVATION_COUNT);
    layer->units = get_list(decoder, &layer->count, MAPPING_MAX_WIDTH, sizeof *layer->units);
    for (size_t i = 0; i < layer->count; i++) {
        struct unit *unit = &layer->units[i];

        unit->count = get_count(decoder, width + 1);
        if (get_count(decoder, 2))
            unit->sources = get_room(decoder, unit->count, sizeof *unit->sources);
        for (size_t k = 0; unit->sources && k < unit->count; k++)
            unit->sources[k] = (uint32_t)get_count(decoder, width);
        unit->weights = get_floats(decoder, unit->count);
        unit->bias = get_float(decoder);
    }
}

void mapping_unpack(struct mapping *mapping, size_t feature_count, struct decoder *decoder)
{
    mapping->inputs =
        get_list(decoder, &mapping->input_count, MAPPING_MAX_WIDTH, sizeof *mapping->inputs);
    for (size_t i = 0; i < mapping->input_count; i++) {
        struct input *input = &mapping->inputs[i];

        input->feature = (uint32_t)get_count(decoder, feature_count);
        input->value = (uint32_t)get_count(decoder, DATASET_MAX_VALUES + 1);
        input->centre = get_float(decoder);
        input->factor = get_float(decoder);
        input->if_missing = get_float(decoder);
    }
    for (size_t left = get_count(decoder, MAPPING_MAX_LAYERS + 1); left > 0; left--) {
        unpack_layer(&mapping->layers[mapping->layer_count], mapping_width(mapping), decoder);
        mapping->layer_count++;
    }
}
