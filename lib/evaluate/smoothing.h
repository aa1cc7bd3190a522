/* The decoder as part of a method. It does to a fold's probabilities what hmm(1) would, after a
 * model that train-sink(1) had made from the fold's training rows. */
#pragma once

#include "hmm/feed.h"
#include "model/collector.h"
#include "stage/stage.h"

/* What `auto` chooses from, in rising order. */
#define MEMORY_CHOICE_COUNT 4
extern const double memory_choices[MEMORY_CHOICE_COUNT];

struct smoothing {
    const char *asked; /* as typed; NULL for no smoothing */
    const char *background;
    int64_t lag_time;

    /* Set by smoothing_check. */
    bool automatic;
    double memory;
    struct hmm_lag lag;
};

/* Tables for OPTION_GROUP that fill a struct smoothing. Training has no lag. */
extern const struct option_spec smoothing_options[], lagged_smoothing_options[];

/* For on_start. */
bool smoothing_check(struct smoothing *smoothing, const struct stage *stage, GError **error);

/* Once the classes are known: refuses a --background that was given and names none of them. */
bool smoothing_check_background(const struct smoothing *smoothing, const struct stage *stage,
                                char *const *classes, GError **error);

/* Whether the stream's rows follow each other at a known pace. */
bool smoothing_suits(const struct header *in);

/* The background class, or NO_BACKGROUND. */
size_t smoothing_background(const struct smoothing *smoothing, const struct collection *all);

/* "smoothed with memory 0.6 and a lag of 2 s". */
char *smoothing_describe(const struct smoothing *smoothing);

/* Replaces the probabilities of some rows, in the stream's order, with their posteriors under the
 * `handed` model, and writes each row's class. */
bool smoothing_decode(const char *handed, struct hmm_lag lag, const struct collection *all,
                      struct subset rows, float *probabilities, uint32_t *predicted,
                      GError **error);
