/* The inside of a classifier, which learners fill. */
#pragma once

#include "learn/bayes.h"
#include "learn/classifier.h"
#include "learn/forest.h"
#include "learn/mapping.h"

/* How the last features become probabilities. Files hold these numbers. */
enum verdict {
    VERDICT_FOREST,
    VERDICT_BAYES,
    VERDICT_SOFTMAX, /* they are the classes' logarithms */
    VERDICT_PAIRS,   /* they are the log odds of classes 0:1, 0:2, ... 1:2, ... */
    VERDICT_COUNT,
};

/* The preparation (scaling or PCA), and the learner's own. */
#define CLASSIFIER_MAX_MAPPINGS 2

struct classifier {
    struct pool pool; /* owns every part */
    size_t feature_count, class_count;

    /* The parts know only the classes that had rows, and number them from 0. */
    size_t known_count;
    uint8_t known[DATASET_MAX_CLASSES];

    size_t mapping_count;
    struct mapping mappings[CLASSIFIER_MAX_MAPPINGS];

    enum verdict verdict;
    struct forest forest;
    struct bayes bayes;
    float *importances; /* or NULL */
};

/* Without parts; NULL if memory runs out. */
struct classifier *classifier_new(const struct dataset *shape);

static inline size_t pair_count(size_t classes)
{
    return classes * (classes - 1) / 2;
}

/* From logarithms to probabilities, in place. */
void softmax(float *values, size_t count);
