#include "evaluate/cross_validation.h"

#include <stdatomic.h>
#include <string.h>

#include "evaluate/tasks.h"

struct run {
    const struct method *method;
    const struct partition *partition;
    struct outcomes *outcomes;
    atomic_size_t learners[LEARNER_AUTO], memories[MEMORY_CHOICE_COUNT];
};

void partition_deal(struct partition *partition, const struct method *method, size_t folds)
{
    struct random random = random_for((uint64_t)method->settings.seed, UINT64_MAX);

    for (size_t repeat = 0; repeat < partition->repeats; repeat++)
        partition->folds[repeat] =
            folds_deal(method->rules, method->data, dataset_all(method->data), folds, &random,
                       partition_repeat(partition, repeat));
}

static void store(struct outcomes *outcomes, size_t first, struct subset rows,
                  const struct answers *answers)
{
    size_t classes = outcomes->classes;

    for (size_t i = 0; i < rows.count; i++) {
        size_t at = first + rows.rows[i];

        outcomes->predicted[at] = answers->predicted[i];
        memcpy(outcomes->probabilities + at * classes, answers->probabilities + i * classes,
               classes * sizeof(float));
    }
}

static bool run_fold(void *context, size_t index, const struct fit_watcher *watcher, GError **error)
{
    struct run *run = context;
    struct method method = *run->method;
    struct random random = random_for((uint64_t)method.settings.seed, index);
    size_t repeat = 0, turn = index;

    while (turn >= run->partition->folds[repeat])
        turn -= run->partition->folds[repeat++];

    g_autofree struct fold *fold =
        folds_divide(method.rules, method.data, dataset_all(method.data),
                     partition_repeat(run->partition, repeat), (uint32_t)turn);

    if (fold->train.count == 0)
        return fail(error, "fold %zu leaves no labelled row to train on; %s", turn + 1,
                    method.rules->units->kind == UNIT_STRETCH
                        ? "record for longer, or use more --folds or a shorter --margin"
                        : "spread them over more folds");
    method.settings.seed = (int64_t)random_bits(&random);

    g_autofree struct answers *answers = method_predict_fold(&method, fold, watcher, error);

    if (!answers)
        return false;
    store(run->outcomes, repeat * run->partition->rows, fold->test, answers);
    run->learners[answers->learner] += method.settings.learner == LEARNER_AUTO;
    for (size_t choice = 0; method.smoothing.automatic && choice < MEMORY_CHOICE_COUNT; choice++)
        run->memories[choice] += answers->memory == memory_choices[choice];
    return true;
}

struct outcomes *cross_validate(const struct method *method, const struct partition *partition,
                                struct choices *choices, const struct fit_watcher *watcher,
                                GError **error)
{
    const struct dataset *data = method->data;
    OWNED(outcomes)
    outcomes = outcomes_new(data->row_count, partition->repeats, data->class_count, true);
    struct run run = { .method = method, .partition = partition, .outcomes = outcomes };
    size_t folds = 0;

    if (!outcomes) {
        error_set(error, ERROR_DATA, "there is not enough memory for the predictions");
        return NULL;
    }
    for (size_t repeat = 0; repeat < partition->repeats; repeat++) {
        memcpy(outcomes->actual + repeat * data->row_count, data->classes,
               data->row_count * sizeof(uint32_t));
        folds += partition->folds[repeat];
    }
    if (!tasks_run(folds, (size_t)method->settings.threads, run_fold, &run, watcher, error))
        return NULL;
    for (size_t learner = 0; choices && learner < LEARNER_AUTO; learner++)
        choices->learners[learner] = run.learners[learner];
    for (size_t choice = 0; choices && choice < MEMORY_CHOICE_COUNT; choice++)
        choices->memories[choice] = run.memories[choice];
    return g_steal_pointer(&outcomes);
}

void average_repeats(const struct method *method, struct outcomes *outcomes)
{
    size_t repeats = outcomes->repeats, classes = outcomes->classes;
    size_t rows = outcomes->count / repeats;
    size_t background = method->smoothing.asked
                            ? smoothing_background(&method->smoothing, method->collection)
                            : NO_BACKGROUND;
    double exact[DATASET_MAX_CLASSES] = { 0 };

    for (size_t row = 0; repeats > 1 && row < rows; row++) {
        float *mean = outcomes->probabilities + row * classes;

        for (size_t label = 0; label < classes; label++) {
            double sum = 0;

            for (size_t repeat = 0; repeat < repeats; repeat++)
                sum += mean[repeat * rows * classes + label];
            mean[label] = (float)(sum / (double)repeats);
            exact[label] = mean[label];
        }
        outcomes->predicted[row] = (uint32_t)hmm_choose(exact, classes, background);
    }
    outcomes->count = rows;
    outcomes->repeats = 1;
}
