#include "evaluate/trial.h"

#include <string.h>

#include "evaluate/cross_validation.h"
#include "evaluate/tasks.h"

static void add_learner(struct trial *trial, int learner)
{
    for (size_t i = 0; i < trial->learner_count; i++)
        if (trial->learners[i] == learner)
            return;
    trial->learners[trial->learner_count++] = learner;
}

bool trial_set_learners(struct trial *trial, const char *list, GError **error)
{
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    g_autofree char *known = g_strjoinv(", ", (char **)learner_names);

    for (char **name = names; *name; name++) {
        bool all = strcmp(g_strstrip(*name), "all") == 0;

        if (!all && !g_strv_contains(learner_names, *name))
            return fail_usage(error, "there is no learner '%s'; choose from %s, or all", *name,
                              known);
        for (int learner = 0; learner <= LEARNER_AUTO; learner++)
            if (all ? learner != LEARNER_AUTO : strcmp(learner_names[learner], *name) == 0)
                add_learner(trial, learner);
    }
    return trial->learner_count > 0 || fail_usage(error, "--learner needs one of %s", known);
}

struct null_run {
    double kappa, accuracy;
};

struct permutation_test {
    const struct experiment *experiment;
    const struct method *method;
    const struct permuter *permuter;
    struct null_run *runs;
};

static bool summarise(struct null_run *run, const struct outcomes *outcomes, GError **error)
{
    OWNED(confusion) confusion = confusion_new(outcomes->classes);

    if (!confusion)
        return fail(error, "there is not enough memory for the scores");
    for (size_t i = 0; i < outcomes->count; i++)
        if (outcomes->actual[i] != NO_CLASS)
            confusion_add(confusion, outcomes->actual[i], outcomes->predicted[i], 1);
    *run = (struct null_run){ confusion_kappa(confusion), confusion_accuracy(confusion) };
    return true;
}

/* All that saw the true labels is done again: dealing the folds, choosing and fitting. */
static bool run_permuted(void *context, size_t index, const struct fit_watcher *watcher,
                         GError **error)
{
    const struct permutation_test *test = context;
    const struct partition *partition = test->experiment->partition;
    struct method method = *test->method;
    struct dataset data = *method.data;
    struct random random = random_for(~(uint64_t)method.settings.seed, index);
    g_autofree uint32_t *classes = g_new(uint32_t, data.row_count);
    OWNED(partition) dealt = NULL;

    permuter_draw(test->permuter, &random, classes);
    data.classes = classes;
    method.data = &data;
    method.settings.seed = (int64_t)random_bits(&random);
    if (!test->experiment->protocol->folds_path) {
        partition = dealt = partition_new(partition->rows, partition->repeats, error);
        if (!dealt)
            return false;
        partition_deal(dealt, &method, test->experiment->folds);
    }

    OWNED(outcomes) outcomes = cross_validate(&method, partition, NULL, watcher, error);

    return outcomes && summarise(&test->runs[index], outcomes, error);
}

/* The statistic is kappa, which unlike accuracy can tell a weak learner from the baseline when one
 * class is much the commonest. */
static bool test_against_chance(struct verdict *verdict, struct permutation_test test, size_t count,
                                const struct fit_watcher *watcher, GError **error)
{
    g_autofree struct null_run *runs = g_new0(struct null_run, count);
    double kappa = verdict->scores->measures[MEASURE_KAPPA].value, as_good = 1;

    test.runs = runs;
    if (!tasks_run(count, (size_t)test.method->settings.threads, run_permuted, &test, watcher,
                   error))
        return false;
    for (size_t i = 0; i < count; i++) {
        as_good += !(runs[i].kappa < kappa - 1e-12);
        verdict->chance_accuracy += runs[i].accuracy / (double)count;
    }
    verdict->p_value = as_good / (double)(count + 1);
    return true;
}

struct evaluation *trial_run(const struct trial *trial, const struct experiment *experiment,
                             const struct fit_watcher *watcher, GError **error)
{
    const struct collection *all = experiment->collection;
    size_t count = trial->learner_count, permutations = (size_t)trial->permutations;
    OWNED(evaluation)
    evaluation =
        evaluation_new(all->header, all->class_names, experiment->smoothing->background, count);
    OWNED(permuter)
    permuter = permutations ? permuter_new(experiment->units, all->data.classes) : NULL;
    struct method method = experiment_method(experiment, &trial->settings);
    struct permutation_test test = { experiment, &method, permuter, NULL };

    evaluation->units = experiment->units;
    evaluation->protocol = &experiment->account;
    evaluation->unscored = all->unlabelled;
    evaluation->permutations = permutations;
    evaluation->permutation_level = permuter ? permuter_level(permuter) : PERMUTE_UNITS;
    for (size_t i = 0; i < count; i++) {
        struct verdict *verdict = &evaluation->verdicts[i];
        double share = 1 / (double)count, start = (double)i * share;
        struct work_part real = { watcher, start, start + share / (double)(permutations + 1) };
        struct work_part permuted = { watcher, real.end, start + share };
        struct fit_watcher parts[] = { work_part_watcher(&real), work_part_watcher(&permuted) };

        method.settings.learner = trial->learners[i];
        verdict->learner = learner_names[trial->learners[i]];

        OWNED(outcomes)
        outcomes =
            cross_validate(&method, experiment->partition, &verdict->choices, &parts[0], error);

        if (!outcomes || !evaluation_score(evaluation, i, outcomes, error) ||
            (permuter && !test_against_chance(verdict, test, permutations, &parts[1], error)))
            return NULL;
    }
    return g_steal_pointer(&evaluation);
}
