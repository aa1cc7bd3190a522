/* The method under test: all that happens between one fold's training rows and its predictions. */
#pragma once

#include "evaluate/folds.h"
#include "evaluate/smoothing.h"
#include "learn/learner.h"

/* rules->units->roster has each row's time and run of unbroken data. */
struct method {
    const struct dataset *data;
    const struct split_rules *rules;
    struct learner_settings settings;
    struct smoothing smoothing;
    const struct collection *collection; /* the rows' order and times, if they are smoothed */
};

/* For the fold's test rows, in their order. */
struct answers {
    int learner;   /* the one that was used, which for auto is its choice */
    double memory; /* likewise, if they were smoothed */
    uint32_t *predicted;
    float probabilities[]; /* class_count for each row */
};

/* Makes each choice that is left to `auto`, from these labelled rows alone. */
bool method_settle(struct method *method, struct subset rows, const struct fit_watcher *watcher,
                   GError **error);

/* Smooths the answers for the fold's test rows, by how classes follow in its training rows. */
bool method_smooth(const struct method *method, const struct fold *fold, float *probabilities,
                   uint32_t *predicted, GError **error);

/* Learns from the fold's training rows alone and predicts its test rows. Free with g_free. */
struct answers *method_predict_fold(const struct method *method, const struct fold *fold,
                                    const struct fit_watcher *watcher, GError **error);
