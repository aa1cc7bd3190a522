#include "learn/prepare.h"

static learner_method *const methods[LEARNER_AUTO] = {
    [LEARNER_TREE] = fit_trees,        [LEARNER_BAGTREE] = fit_trees,
    [LEARNER_FOREST] = fit_trees,      [LEARNER_EXTRA] = fit_trees,
    [LEARNER_ROTATION] = fit_rotation, [LEARNER_ADABOOST] = fit_adaboost,
    [LEARNER_MLP] = fit_mlp,           [LEARNER_BAYES] = fit_bayes,
    [LEARNER_BAYESNET] = fit_bayesnet, [LEARNER_SVM] = fit_svm,
    [LEARNER_SVM_RBF] = fit_svm,
};

bool fit_step(struct fit *fit, size_t total)
{
    const struct fit_watcher *watcher = fit->watcher;

    if (watcher && !watcher->report(watcher->context, (double)++fit->steps, (double)total))
        fit->cancelled = true;
    return !fit->cancelled;
}

bool fit_priors(struct fit *fit)
{
    float *priors = pool_new(&fit->result->pool, float, fit->class_count);

    if (!priors)
        return false;
    for (size_t i = 0; i < fit->rows.count; i++)
        priors[fit->classes[i]]++;
    for (size_t c = 0; c < fit->class_count; c++)
        priors[c] = logf(priors[c] / (float)fit->rows.count);
    fit->result->verdict = VERDICT_BAYES;
    fit->result->bayes.log_priors = priors;
    return true;
}

/* Numbers the classes that have rows from 0. */
static bool find_classes(struct fit *fit, struct pool *pool)
{
    uint8_t places[DATASET_MAX_CLASSES] = { 0 };
    uint8_t *classes = pool_new(pool, uint8_t, fit->rows.count);
    struct classifier *result = fit->result;

    if (!classes)
        return false;
    for (size_t i = 0; i < fit->rows.count; i++)
        places[fit->data->classes[subset_row(fit->rows, i)]] = 1;
    for (size_t c = 0; c < result->class_count; c++)
        if (places[c]) {
            places[c] = (uint8_t)result->known_count;
            result->known[result->known_count++] = (uint8_t)c;
        }
    for (size_t i = 0; i < fit->rows.count; i++)
        classes[i] = places[fit->data->classes[subset_row(fit->rows, i)]];
    fit->classes = classes;
    fit->class_count = result->known_count;
    return true;
}

static bool some_feature_varies(const struct fit *fit)
{
    for (size_t feature = 0; feature < fit->data->feature_count; feature++) {
        const float *values = fit->data->columns[feature];

        for (size_t i = 1; i < fit->rows.count; i++)
            if (key_of(values[subset_row(fit->rows, i)]) !=
                key_of(values[subset_row(fit->rows, 0)]))
                return true;
    }
    return false;
}

static bool run(struct fit *fit, struct matrix *prepared, struct pool *pool)
{
    if (!find_classes(fit, pool))
        return false;
    if (fit->class_count < 2 || !some_feature_varies(fit))
        return fit_priors(fit);
    if (fit->settings->scale || fit->settings->pca) {
        if (!prepare_features(fit, pool, prepared))
            return false;
        fit->data = &prepared->data;
        fit->rows = dataset_all(fit->data);
    }
    return methods[fit->settings->learner](fit);
}

struct classifier *learner_fit(const struct dataset *data, struct subset rows,
                               const struct learner_settings *settings,
                               const struct fit_watcher *watcher, GError **error)
{
    SCRATCH(scratch);
    struct matrix prepared;
    OWNED(classifier) result = classifier_new(data);
    struct fit fit = {
        .settings = settings, .data = data, .rows = rows, .result = result, .watcher = watcher
    };

    if (rows.count == 0)
        fail(error, "there are no rows to learn from");
    else if (settings->learner == LEARNER_AUTO)
        fail(error, "auto must first choose a learner");
    else if (result && run(&fit, &prepared, &scratch))
        return g_steal_pointer(&result);
    else if (fit.cancelled)
        fail(error, "stopped before the end of training");
    else
        fail(error, "%s cannot learn from %zu rows of %zu features: %s",
             learner_names[settings->learner], rows.count, data->feature_count,
             fit.failure ? fit.failure : "there is not enough memory");
    return NULL;
}
