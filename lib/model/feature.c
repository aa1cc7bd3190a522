#include "model/feature.h"

#include <math.h>

static void clear_feature(void *feature)
{
    vocabulary_free(((struct feature *)feature)->values);
    g_free(((struct feature *)feature)->unknown);
}

GArray *features_new(void)
{
    GArray *features = g_array_new(FALSE, FALSE, sizeof(struct feature));

    g_array_set_clear_func(features, clear_feature);
    return features;
}

void features_add(GArray *features, size_t column, const struct column *like, bool learns_values)
{
    for (size_t element = 0; element < like->width; element++) {
        struct feature feature = {
            .column = column,
            .element = element,
            .values = like->type == COLUMN_TEXT ? vocabulary_new(like->names) : NULL,
            .learns_values = learns_values,
        };

        g_array_append_val(features, feature);
    }
}

static float read_nominal(struct feature *feature, const struct block *block, size_t row)
{
    char buffer[NUMBER_TEXT_SIZE];
    const char *text = cell_text(block, feature->column, row, buffer);
    uint32_t value = feature->learns_values ? vocabulary_add(feature->values, text)
                                            : vocabulary_find(feature->values, text);

    if (value == NO_WORD && text && !feature->unknown) {
        g_autofree char *excerpt = error_excerpt(text, strlen(text));

        feature->unknown = g_strdup_printf("'%s' in column '%s' was not seen in training", excerpt,
                                           block->header->columns[feature->column].name);
    }
    return value == NO_WORD ? NAN : (float)value;
}

const float *feature_read(struct feature *feature, const struct block *block, float *buffer)
{
    const struct column *column = &block->header->columns[feature->column];

    if (!feature->values && column->type == COLUMN_F32 && column->width == 1)
        return block_f32(block, feature->column, 0);
    for (size_t row = 0; row < block->rows; row++)
        buffer[row] = feature->values
                          ? read_nominal(feature, block, row)
                          : (float)block_number(block, feature->column, row, feature->element);
    return buffer;
}
