#include "evaluate/selection.h"

#include "evaluate/tasks.h"

#define FOLDS 3
#define MAX_ROWS 1500 /* the slowest learners take time that grows as the square of the rows */

/* A tie goes to the earlier one, so those that do well on most data come first. */
static const enum learner candidates[] = {
    LEARNER_FOREST,  LEARNER_EXTRA,    LEARNER_ROTATION, LEARNER_SVM_RBF,
    LEARNER_BAGTREE, LEARNER_SVM,      LEARNER_MLP,      LEARNER_ADABOOST,
    LEARNER_BAYES,   LEARNER_BAYESNET, LEARNER_TREE,
};

_Static_assert(G_N_ELEMENTS(candidates) == LEARNER_AUTO, "every learner is a candidate");

struct contest {
    const struct method *method;
    struct fold *folds[FOLDS];
    size_t right[FOLDS][LEARNER_AUTO];
};

static bool try_candidate(void *context, size_t index, const struct fit_watcher *watcher,
                          GError **error)
{
    struct contest *contest = context;
    size_t candidate = index % LEARNER_AUTO, turn = index / LEARNER_AUTO;
    const struct fold *fold = contest->folds[turn];
    struct method method = *contest->method;

    if (fold->train.count == 0)
        return true;
    method.settings.learner = (int)candidates[candidate];
    method.smoothing = (struct smoothing){ 0 };

    g_autofree struct answers *answers = method_predict_fold(&method, fold, watcher, error);

    for (size_t i = 0; answers && i < fold->test.count; i++)
        contest->right[turn][candidate] +=
            answers->predicted[i] == method.data->classes[fold->test.rows[i]];
    return answers != NULL;
}

/* Every set of `wanted` rows is as likely as any other, and they keep their order. */
static struct subset sample(struct subset rows, size_t wanted, struct random *random,
                            uint32_t *chosen)
{
    size_t count = 0;

    for (size_t i = 0; i < rows.count; i++)
        if (random_below(random, rows.count - i) < wanted - count)
            chosen[count++] = (uint32_t)subset_row(rows, i);
    return (struct subset){ .rows = chosen, .count = count };
}

static enum learner winner(const struct contest *contest)
{
    size_t best = 0, most = 0;

    for (size_t candidate = 0; candidate < LEARNER_AUTO; candidate++) {
        size_t right = 0;

        for (size_t turn = 0; turn < FOLDS; turn++)
            right += contest->right[turn][candidate];
        best = right > most ? candidate : best;
        most = MAX(most, right);
    }
    return candidates[best];
}

bool select_learner(const struct method *method, struct subset rows, int *learner,
                    const struct fit_watcher *watcher, GError **error)
{
    struct random random = random_for((uint64_t)method->settings.seed, 0);
    g_autofree uint32_t *fold_of = g_new(uint32_t, method->data->row_count);
    uint32_t chosen[MAX_ROWS];
    struct subset few = sample(rows, MAX_ROWS, &random, chosen);
    size_t folds = folds_deal(method->rules, method->data, few, FOLDS, &random, fold_of);
    struct contest contest = { .method = method };

    for (uint32_t turn = 0; turn < folds; turn++)
        contest.folds[turn] = folds_divide(method->rules, method->data, few, fold_of, turn);

    bool done = tasks_run(folds * LEARNER_AUTO, (size_t)method->settings.threads, try_candidate,
                          &contest, watcher, error);

    for (size_t turn = 0; turn < folds; turn++)
        g_free(contest.folds[turn]);
    *learner = (int)winner(&contest);
    return done;
}
