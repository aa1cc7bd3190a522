#include "learn/bayes_fit.h"

#include "learn/prepare.h"

/* Each class gets so much of a row at the variance of all rows, so none has a variance of 0. */
#define SHARED_ROWS 0.1

bool table_cut_nominal(struct fit *fit, struct table_factor *table)
{
    table->cut_count = fit->data->value_counts[table->feature] - 1;
    table->cuts = pool_new(&fit->result->pool, float, table->cut_count);
    for (size_t i = 0; table->cuts && i < table->cut_count; i++)
        table->cuts[i] = (float)i;
    return table->cuts != NULL;
}

void table_read(const struct fit *fit, const struct table_factor *table, uint16_t *contexts)
{
    const float *values = fit->data->columns[table->feature];

    for (size_t i = 0; i < fit->rows.count; i++)
        contexts[i] = (uint16_t)table_context(table, values[subset_row(fit->rows, i)]);
}

void table_count(const struct fit *fit, const struct table_factor *table, const uint16_t *own,
                 const uint16_t *parent, uint32_t *counts)
{
    size_t contexts = table->cut_count + 2, classes = fit->class_count;

    for (size_t i = 0; i < fit->rows.count; i++)
        counts[((parent ? parent[i] : 0) * contexts + own[i]) * classes + fit->classes[i]]++;
}

/* A state that no row had says nothing of the class. */
static void estimate_context(const uint32_t *counts, const uint32_t *overall, size_t states,
                             size_t classes, double prior, float *logs)
{
    double totals[DATASET_MAX_CLASSES];

    for (size_t c = 0; c < classes; c++) {
        totals[c] = prior * (double)states;
        for (size_t state = 0; state < states; state++)
            totals[c] += counts[state * classes + c];
    }
    for (size_t at = 0; at < states * classes; at += classes) {
        bool seen = false;

        for (size_t c = 0; c < classes; c++)
            seen |= overall[at + c] > 0;
        for (size_t c = 0; seen && c < classes; c++)
            logs[at + c] = logf((float)((counts[at + c] + prior) / totals[c]));
    }
}

bool table_estimate(struct fit *fit, struct table_factor *table, const uint16_t *own,
                    const uint16_t *parent, double prior)
{
    SCRATCH(scratch);
    size_t classes = fit->class_count, states = table->cut_count + 1, line = (states + 1) * classes;
    size_t contexts = parent ? table->parent->cut_count + 2 : 1;
    uint32_t *counts = pool_new(&scratch, uint32_t, contexts * line);

    table->logs = pool_new(&fit->result->pool, float, table_cell_count(table, classes));
    if (!counts || !table->logs)
        return false;
    table_count(fit, table, own, parent, counts);
    for (size_t i = line; i < contexts * line; i++) /* context 0 stands for any */
        counts[i % line] += counts[i];
    for (size_t context = 0; context < contexts; context++)
        estimate_context(counts + context * line + classes, counts + classes, states, classes,
                         prior, table->logs + context * states * classes);
    return true;
}

static bool add_normal(struct fit *fit, uint32_t feature, const float *values)
{
    struct bayes *bayes = &fit->result->bayes;
    struct moments all, moments[DATASET_MAX_CLASSES];

    find_moments(values, NULL, fit->rows.count, &all, 1);
    if (all.low >= all.high)
        return true;

    float *cells = pool_new(&fit->result->pool, float, 2 * fit->class_count);

    if (!cells)
        return false;
    find_moments(values, fit->classes, fit->rows.count, moments, fit->class_count);
    for (size_t c = 0; c < fit->class_count; c++) {
        double variance = (moments[c].squares + SHARED_ROWS * all.squares / all.count) /
                          (moments[c].count + SHARED_ROWS);

        cells[c] = (float)(moments[c].count > 0 ? moments[c].mean : all.mean);
        cells[fit->class_count + c] = (float)MAX(sqrt(variance), G_MINFLOAT);
    }
    bayes->normals[bayes->normal_count++] =
        (struct normal_factor){ feature, cells, cells + fit->class_count };
    return true;
}

static bool add_nominal(struct fit *fit, uint32_t feature, uint16_t *contexts)
{
    struct bayes *bayes = &fit->result->bayes;
    struct table_factor *table = &bayes->tables[bayes->table_count++];

    table->feature = feature;
    if (!table_cut_nominal(fit, table))
        return false;
    table_read(fit, table, contexts);
    return table_estimate(fit, table, contexts, NULL, 1);
}

bool fit_bayes(struct fit *fit)
{
    SCRATCH(scratch);
    const struct dataset *data = fit->data;
    struct classifier *result = fit->result;
    float *buffer = pool_new(&scratch, float, fit->rows.count);
    uint16_t *contexts = pool_new(&scratch, uint16_t, fit->rows.count);

    result->bayes.normals = pool_new(&result->pool, struct normal_factor, data->feature_count);
    result->bayes.tables = pool_new(&result->pool, struct table_factor, data->feature_count);

    bool well = !scratch.failed && !result->pool.failed && fit_priors(fit);

    for (uint32_t i = 0; well && i < data->feature_count; i++)
        well = data->value_counts[i]
                   ? add_nominal(fit, i, contexts)
                   : add_normal(fit, i, dataset_column(data, i, fit->rows, buffer));
    return well;
}
