#include "model/predictions.h"

size_t predictions_add_columns(struct header *out, char **classes)
{
    size_t first = header_add(
        out, (struct column){ .name = "predicted", .type = COLUMN_TEXT, .names = classes });

    for (; *classes; classes++) {
        g_autofree char *name = g_strconcat(PROBABILITY_PREFIX, *classes, NULL);

        header_add(out, (struct column){ .name = name, .type = COLUMN_F32 });
    }
    return first;
}

void predictions_set(struct block *out, size_t column, size_t row, size_t predicted,
                     const float *probabilities)
{
    char **classes = out->header->columns[column].names;

    block_set_text(out, column, row, classes[predicted]);
    for (size_t i = 0; classes[i]; i++)
        *block_f32(out, column + 1 + i, row) = probabilities[i];
}
