#include "evaluate/method.h"

#include "evaluate/selection.h"
#include "evaluate/tasks.h"
#include "sequence/handover.h"

static struct answers *predict(const struct classifier *classifier, const struct dataset *data,
                               struct subset rows, GError **error)
{
    size_t classes = data->class_count;
    g_autofree struct answers *answers =
        g_try_malloc(sizeof *answers + rows.count * (classes + 1) * sizeof(float));

    if (!answers || !classifier_predict(classifier, data, rows, answers->probabilities)) {
        error_set(error, ERROR_DATA, "there is not enough memory to predict %zu rows", rows.count);
        return NULL;
    }
    answers->predicted = (uint32_t *)(answers->probabilities + rows.count * classes);
    for (size_t i = 0; i < rows.count; i++)
        answers->predicted[i] =
            (uint32_t)likeliest_class(answers->probabilities + i * classes, classes);
    return g_steal_pointer(&answers);
}

/* Of a fold's work, for the progress bar. */
static double choosing_share(const struct method *method)
{
    return method->settings.learner == LEARNER_AUTO || method->smoothing.automatic ? 0.8 : 0;
}

bool method_settle(struct method *method, struct subset rows, const struct fit_watcher *watcher,
                   GError **error)
{
    bool learner = method->settings.learner == LEARNER_AUTO, memory = method->smoothing.automatic;
    double turn = learner ? 1 - 0.5 * memory : 0;
    struct work_part parts[] = { { watcher, 0, turn }, { watcher, turn, 1 } };
    struct fit_watcher watchers[] = { work_part_watcher(&parts[0]), work_part_watcher(&parts[1]) };

    method->smoothing.automatic = false;
    return (!learner ||
            select_learner(method, rows, &method->settings.learner, &watchers[0], error)) &&
           (!memory || select_memory(method, rows, &method->smoothing.memory, &watchers[1], error));
}

bool method_smooth(const struct method *method, const struct fold *fold, float *probabilities,
                   uint32_t *predicted, GError **error)
{
    const struct smoothing *smoothing = &method->smoothing;
    g_autofree char *handed = hmm_hand_on(method->collection, method->data->classes, fold->train,
                                          smoothing->memory, smoothing->background);

    return smoothing_decode(handed, smoothing->lag, method->collection, fold->test, probabilities,
                            predicted, error);
}

struct answers *method_predict_fold(const struct method *method, const struct fold *fold,
                                    const struct fit_watcher *watcher, GError **error)
{
    struct method settled = *method;
    struct work_part choosing = { watcher, 0, choosing_share(method) };
    struct work_part fitting = { watcher, choosing.end, 1 };
    struct fit_watcher watchers[] = { work_part_watcher(&choosing), work_part_watcher(&fitting) };

    if (!method_settle(&settled, fold->train, &watchers[0], error))
        return NULL;

    OWNED(classifier)
    classifier = learner_fit(method->data, fold->train, &settled.settings, &watchers[1], error);
    g_autofree struct answers *answers =
        classifier ? predict(classifier, method->data, fold->test, error) : NULL;

    if (!answers ||
        (settled.smoothing.asked &&
         !method_smooth(&settled, fold, answers->probabilities, answers->predicted, error)))
        return NULL;
    answers->learner = settled.settings.learner;
    answers->memory = settled.smoothing.memory;
    return g_steal_pointer(&answers);
}
