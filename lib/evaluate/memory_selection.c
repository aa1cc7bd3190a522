#include "evaluate/selection.h"

#include "evaluate/scores.h"
#include "evaluate/tasks.h"
#include "sequence/source.h"

#define FOLDS 5

struct contest {
    const struct method *method;
    struct subset rows;
    uint32_t *fold_of;
    uint32_t *predicted; /* [choice][row]; NO_CLASS where nothing was left to train on */
};

/* One fit serves every memory. */
static bool try_memories(void *context, size_t turn, const struct fit_watcher *watcher,
                         GError **error)
{
    struct contest *contest = context;
    struct method method = *contest->method;
    const struct dataset *data = method.data;
    g_autofree struct fold *fold =
        folds_divide(method.rules, data, contest->rows, contest->fold_of, (uint32_t)turn);

    if (fold->train.count == 0)
        return true;
    method.smoothing = (struct smoothing){ .background = method.smoothing.background };

    g_autofree struct answers *answers = method_predict_fold(&method, fold, watcher, error);

    for (size_t choice = 0; answers && choice < MEMORY_CHOICE_COUNT; choice++) {
        g_autofree float *probabilities =
            g_memdup2(answers->probabilities, fold->test.count * data->class_count * sizeof(float));

        method.smoothing.memory = memory_choices[choice];
        if (!method_smooth(&method, fold, probabilities, answers->predicted, error))
            return false;
        for (size_t i = 0; i < fold->test.count; i++)
            contest->predicted[choice * data->row_count + fold->test.rows[i]] =
                answers->predicted[i];
    }
    return answers != NULL;
}

/* NaN if no row was predicted. */
static double merit(const struct method *method, const uint32_t *predicted)
{
    const struct dataset *data = method->data;
    size_t background = smoothing_background(&method->smoothing, method->collection);
    OWNED(confusion) confusion = confusion_new(data->class_count);

    if (!confusion)
        return NAN;
    for (size_t row = 0; row < data->row_count; row++)
        if (predicted[row] != NO_CLASS)
            confusion_add(confusion, data->classes[row], predicted[row], 1);
    return confusion_accuracy(confusion) +
           (background == NO_BACKGROUND ? 0 : fmax(confusion_any_f1(confusion, background), 0));
}

bool select_memory(const struct method *method, struct subset rows, double *memory,
                   const struct fit_watcher *watcher, GError **error)
{
    size_t count = method->data->row_count;
    struct random random = random_for((uint64_t)method->settings.seed, 1);
    g_autofree uint32_t *fold_of = g_new(uint32_t, count);
    g_autofree uint32_t *predicted = g_new(uint32_t, MEMORY_CHOICE_COUNT * count);
    size_t folds = folds_deal(method->rules, method->data, rows, FOLDS, &random, fold_of);
    struct contest contest = { method, rows, fold_of, predicted };
    double best = -1;

    for (size_t i = 0; i < MEMORY_CHOICE_COUNT * count; i++)
        predicted[i] = NO_CLASS;
    if (!tasks_run(folds, (size_t)method->settings.threads, try_memories, &contest, watcher, error))
        return false;
    *memory = HMM_CLASSIFIER_MEMORY;
    for (size_t choice = 0; choice < MEMORY_CHOICE_COUNT; choice++) {
        double own = merit(method, predicted + choice * count);

        if (own > best) {
            best = own;
            *memory = memory_choices[choice];
        }
    }
    return true;
}
