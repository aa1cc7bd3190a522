#include "learn/bayes.h"

#include <math.h>

size_t table_context(const struct table_factor *table, float value)
{
    size_t below = 0;

    if (!isfinite(value))
        return 0;
    for (size_t left = table->cut_count + 1; left > 1; left -= left / 2)
        below += table->cuts[below + left / 2 - 1] < value ? left / 2 : 0;
    return below + 1;
}

size_t table_cell_count(const struct table_factor *table, size_t class_count)
{
    return (table->parent ? table->parent->cut_count + 2 : 1) * (table->cut_count + 1) *
           class_count;
}

static void add_normal(const struct normal_factor *normal, size_t class_count,
                       const struct dataset *data, struct subset rows, float *scores)
{
    for (size_t c = 0; c < class_count; c++) {
        double mean = normal->means[c], inverse = 1.0 / normal->deviations[c];
        double height = log(inverse);

        for (size_t i = 0; i < rows.count; i++) {
            float value = data->columns[normal->feature][subset_row(rows, i)];
            double z = (value - mean) * inverse;

            scores[i * class_count + c] += isfinite(value) ? (float)(height - z * z / 2) : 0;
        }
    }
}

static void add_table(const struct table_factor *table, size_t class_count,
                      const struct dataset *data, struct subset rows, float *scores)
{
    const struct table_factor *parent = table->parent;

    for (size_t i = 0; i < rows.count; i++) {
        size_t row = subset_row(rows, i);
        size_t own = table_context(table, data->columns[table->feature][row]);
        size_t context = parent ? table_context(parent, data->columns[parent->feature][row]) : 0;

        for (size_t c = 0; own && c < class_count; c++)
            scores[i * class_count + c] +=
                table->logs[(context * (table->cut_count + 1) + own - 1) * class_count + c];
    }
}

void bayes_score(const struct bayes *bayes, size_t class_count, const struct dataset *data,
                 struct subset rows, float *scores)
{
    for (size_t i = 0; i < rows.count * class_count; i++)
        scores[i] = bayes->log_priors[i % class_count];
    for (size_t i = 0; i < bayes->normal_count; i++)
        add_normal(&bayes->normals[i], class_count, data, rows, scores);
    for (size_t i = 0; i < bayes->table_count; i++)
        add_table(&bayes->tables[i], class_count, data, rows, scores);
}

void bayes_pack(const struct bayes *bayes, size_t class_count, GByteArray *out)
{
    put_floats(out, bayes->log_priors, class_count);
    put_count(out, bayes->normal_count);
    for (size_t i = 0; i < bayes->normal_count; i++) {
        put_count(out, bayes->normals[i].feature);
        put_floats(out, bayes->normals[i].means, class_count);
        put_floats(out, bayes->normals[i].deviations, class_count);
    }
    put_count(out, bayes->table_count);
    for (size_t i = 0; i < bayes->table_count; i++) {
        const struct table_factor *table = &bayes->tables[i];

        put_count(out, table->feature);
        put_count(out, table->parent ? (size_t)(table->parent - bayes->tables) + 1 : 0);
        put_count(out, table->cut_count);
        put_floats(out, table->cuts, table->cut_count);
        put_floats(out, table->logs, table_cell_count(table, class_count));
    }
}

void bayes_unpack(struct bayes *bayes, size_t feature_count, size_t class_count,
                  struct decoder *decoder)
{
    bayes->log_priors = get_floats(decoder, class_count);
    bayes->normals = get_list(decoder, &bayes->normal_count, feature_count, sizeof *bayes->normals);
    for (size_t i = 0; i < bayes->normal_count; i++) {
        bayes->normals[i].feature = (uint32_t)get_count(decoder, feature_count);
        bayes->normals[i].means = get_floats(decoder, class_count);
        bayes->normals[i].deviations = get_floats(decoder, class_count);
    }
    bayes->tables = get_list(decoder, &bayes->table_count, feature_count, sizeof *bayes->tables);
    for (size_t i = 0; i < bayes->table_count; i++) {
        struct table_factor *table = &bayes->tables[i];

        table->feature = (uint32_t)get_count(decoder, feature_count);

        size_t parent = get_count(decoder, i + 1);

        table->parent = parent ? &bayes->tables[parent - 1] : NULL;
        table->cut_count = get_count(decoder, DATASET_MAX_VALUES);
        table->cuts = get_floats(decoder, table->cut_count);
        table->logs = get_floats(decoder, table_cell_count(table, class_count));
    }
}
