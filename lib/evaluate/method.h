/* The method under test: all that happens between one fold's training rows and its predictions. */
#pragma once

#include "evaluate/folds.h"
#include "learn/learner.h"

/* rules->units->roster has each row's time and run of unbroken data. */
struct method {
    const struct dataset *data;
    const struct split_rules *rules;
    struct learner_settings settings;
};

/* For the fold's test rows, in their order. */
struct answers {
    int learner; /* the one that was used, which for auto is its choice */
    uint32_t *predicted;
    float probabilities[]; /* class_count for each row */
};

/* Learns from the fold's training rows alone and predicts its test rows. Free with g_free. */
struct answers *method_predict_fold(const struct method *method, const struct fold *fold,
                                    const struct fit_watcher *watcher, GError **error);
