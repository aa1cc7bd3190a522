#include "evaluate/method.h"

#include "evaluate/selection.h"
#include "evaluate/tasks.h"

#define CHOOSING_SHARE 0.9 /* of auto's work, for the progress bar */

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

struct answers *method_predict_fold(const struct method *method, const struct fold *fold,
                                    const struct fit_watcher *watcher, GError **error)
{
    struct learner_settings settings = method->settings;
    struct work_part choosing = { watcher, 0,
                                  settings.learner == LEARNER_AUTO ? CHOOSING_SHARE : 0 };
    struct work_part fitting = { watcher, choosing.end, 1 };
    struct fit_watcher watchers[] = { work_part_watcher(&choosing), work_part_watcher(&fitting) };

    if (settings.learner == LEARNER_AUTO &&
        !select_learner(method, fold->train, &settings.learner, &watchers[0], error))
        return NULL;

    OWNED(classifier)
    classifier = learner_fit(method->data, fold->train, &settings, &watchers[1], error);
    struct answers *answers =
        classifier ? predict(classifier, method->data, fold->test, error) : NULL;

    if (answers)
        answers->learner = settings.learner;
    return answers;
}
