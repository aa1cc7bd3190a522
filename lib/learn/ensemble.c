/* One pruned tree, or trees that are grown apart: bagged, random and extremely random. */
#include "base/parallel.h"
#include "learn/grow.h"

struct ensemble {
    struct growth growth; /* what the trees have in common */
    bool resampled;
    float *gains;
};

struct tree_plan tree_plan_of(const struct fit *fit, bool pruned)
{
    return (struct tree_plan){ .pruned = pruned,
                               .tries = SIZE_MAX,
                               .min_leaf = setting_or(fit->settings->min_leaf, pruned ? 2 : 1),
                               .max_depth = setting_or(fit->settings->max_depth, SIZE_MAX) };
}

bool forest_begin(struct fit *fit, size_t count)
{
    struct classifier *result = fit->result;

    result->verdict = VERDICT_FOREST;
    result->forest = (struct forest){ count, pool_new(&result->pool, struct tree, count) };
    return result->forest.trees != NULL;
}

bool forest_weigh_features(struct fit *fit, const float *gains)
{
    struct classifier *result = fit->result;
    size_t count = result->feature_count;
    double total = 0;

    if (fit->settings->pca)
        return true;
    result->importances = pool_new(&result->pool, float, count);
    if (!result->importances)
        return false;
    for (size_t t = 0; t < result->forest.count; t++)
        for (size_t i = 0; i < count; i++)
            result->importances[i] += result->forest.trees[t].weight * gains[t * count + i];
    for (size_t i = 0; i < count; i++)
        total += result->importances[i];
    for (size_t i = 0; total > 0 && i < count; i++)
        result->importances[i] = (float)(result->importances[i] / total);
    return true;
}

static bool grow_member(void *context, size_t index)
{
    const struct ensemble *ensemble = context;
    struct growth growth = ensemble->growth;
    struct forest *forest = &growth.fit->result->forest;
    struct random random = fit_random(growth.fit, index);
    size_t rows = growth.bins->row_count;
    SCRATCH(scratch);

    if (ensemble->resampled) {
        int32_t *draws = pool_new(&scratch, int32_t, rows);

        if (!draws)
            return false;
        for (size_t i = 0; i < rows; i++)
            draws[random_below(&random, rows)]++;
        growth.weights = draws;
    }
    growth.random = &random;
    growth.gains = ensemble->gains + index * growth.bins->feature_count;
    return grow_tree(&growth, &forest->trees[index]) && fit_step(growth.fit, forest->count);
}

bool fit_trees(struct fit *fit)
{
    SCRATCH(scratch);
    enum learner learner = fit->settings->learner;
    size_t features = fit->data->feature_count, threads = (size_t)fit->settings->threads;
    size_t count = learner == LEARNER_TREE
                       ? 1
                       : setting_or(fit->settings->trees, learner == LEARNER_BAGTREE ? 40 : 100);
    struct bins bins;
    struct ensemble ensemble = {
        .growth = { fit, &bins, tree_plan_of(fit, learner == LEARNER_TREE), .row_weight = 1 },
        .resampled = learner == LEARNER_BAGTREE || learner == LEARNER_FOREST,
        .gains = pool_new(&scratch, float, count *features),
    };

    ensemble.growth.plan.random_cuts = learner == LEARNER_EXTRA;
    if (learner == LEARNER_FOREST || learner == LEARNER_EXTRA)
        ensemble.growth.plan.tries = (size_t)lround(sqrt((double)features));
    return bins_make(&bins, fit->data, fit->rows, threads, &scratch) && forest_begin(fit, count) &&
           parallel_for(count, threads, grow_member, &ensemble) &&
           forest_weigh_features(fit, ensemble.gains);
}
