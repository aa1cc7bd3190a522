/* One fit under way: what each learner is given. */
#pragma once

#include "base/random.h"
#include "learn/classifier_parts.h"
#include "learn/learner.h"

struct fit {
    const struct learner_settings *settings;
    const struct dataset *data; /* its own classes are not used */
    struct subset rows;
    size_t class_count;     /* at least 2, and each has rows */
    const uint8_t *classes; /* by place in `rows` */

    struct classifier *result;
    const char *failure; /* if it was not a lack of memory */

    const struct fit_watcher *watcher;
    atomic_size_t steps;
    atomic_bool cancelled;
};

/* A learner completes `result`, in that classifier's pool. */
typedef bool learner_method(struct fit *fit);
learner_method fit_trees, fit_adaboost, fit_rotation, fit_mlp, fit_bayes, fit_bayesnet, fit_svm;

/* Counts one of `total` steps as done. False if the fit is cancelled. */
bool fit_step(struct fit *fit, size_t total);

/* Gives `result` the classes' shares as its Bayes priors. */
bool fit_priors(struct fit *fit);

static inline struct random fit_random(const struct fit *fit, size_t task)
{
    return random_for((uint64_t)fit->settings->seed, task);
}

static inline size_t setting_or(int64_t setting, size_t fallback)
{
    return setting > 0 ? (size_t)setting : fallback;
}

/* Swaps a random one of items[at] to items[count - 1] into `at`, and returns it. */
static inline uint32_t draw_next(struct random *random, uint32_t *items, size_t at, size_t count)
{
    size_t other = at + random_below(random, count - at);
    uint32_t item = items[other];

    items[other] = items[at];
    return items[at] = item;
}

/* 0, 1, 2 and so on; or NULL. */
static inline uint32_t *first_numbers(struct pool *pool, size_t count)
{
    uint32_t *numbers = pool_new(pool, uint32_t, count);

    for (size_t i = 0; numbers && i < count; i++)
        numbers[i] = (uint32_t)i;
    return numbers;
}
