/* Pruned trees, each grown with more weight on the rows that the last one got wrong. */
#include "learn/grow.h"

/* Multiplies the shares of the rows that were answered wrongly, and keeps their sum at 1. */
static void reweigh(const struct growth *growth, double *shares, double error, double factor)
{
    for (size_t i = 0; i < growth->bins->row_count; i++)
        shares[i] *= (growth->answers[i] == growth->fit->classes[i] ? 1 : factor) /
                     (1 - error + error * factor);
}

/* Returns how many trees are of use, or 0 on failure. */
static size_t boost(struct growth *growth, double *shares, int32_t *weights)
{
    struct fit *fit = growth->fit;
    const struct forest *forest = &fit->result->forest;
    size_t rows = fit->rows.count;

    for (size_t t = 0; t < forest->count; t++, growth->gains += fit->data->feature_count) {
        double error = 0;

        for (size_t i = 0; i < rows; i++)
            weights[i] = (int32_t)MAX(1, shares[i] * (double)rows * growth->row_weight + 0.5);
        if (!grow_tree(growth, &forest->trees[t]) || !fit_step(fit, forest->count))
            return 0;
        for (size_t i = 0; i < rows; i++)
            error += growth->answers[i] == fit->classes[i] ? 0 : shares[i];

        /* SAMME's factor, which is AdaBoost.M1's for two classes. */
        double floored = MAX(error, 0.5 / (double)rows);
        double factor = (1 - floored) / floored * (double)(fit->class_count - 1);

        if (factor <= 1 + 1e-6)
            return MAX(t, 1);
        forest->trees[t].weight = (float)log(factor);
        if (error == 0)
            return t + 1;
        reweigh(growth, shares, error, factor);
    }
    return forest->count;
}

bool fit_adaboost(struct fit *fit)
{
    SCRATCH(scratch);
    size_t rows = fit->rows.count, count = setting_or(fit->settings->trees, 10);
    double *shares = pool_new(&scratch, double, rows);
    int32_t *weights = pool_new(&scratch, int32_t, rows);
    float *gains = pool_new(&scratch, float, count * fit->data->feature_count);
    struct bins bins;
    struct growth growth = { .fit = fit,
                             .bins = &bins,
                             .plan = tree_plan_of(fit, true),
                             .weights = weights,
                             .row_weight = (int32_t)(GROWTH_MAX_WEIGHT / rows) - 1,
                             .gains = gains,
                             .answers = pool_new(&scratch, uint8_t, rows) };

    if (!bins_make(&bins, fit->data, fit->rows, (size_t)fit->settings->threads, &scratch) ||
        !forest_begin(fit, count))
        return false;
    for (size_t i = 0; i < rows; i++)
        shares[i] = 1 / (double)rows;
    fit->result->forest.count = boost(&growth, shares, weights);
    return fit->result->forest.count > 0 && forest_weigh_features(fit, gains);
}
