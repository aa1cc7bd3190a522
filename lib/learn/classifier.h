/* What every learner makes. Using one needs none of the libraries that fitting does. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "learn/dataset.h"

struct classifier;

void classifier_free(struct classifier *classifier);
DEFINE_OWNED(classifier, classifier_free)

/* Writes probabilities[i * class_count + class] for the subset's row i. The data has the features
 * of the training data. A row's result does not depend on the other rows, and a class that had no
 * training rows gets 0. Threads may share a classifier. False if memory runs out. */
bool classifier_predict(const struct classifier *classifier, const struct dataset *data,
                        struct subset rows, float *probabilities);

/* The first of the likeliest classes. */
static inline size_t likeliest_class(const float *probabilities, size_t class_count)
{
    size_t best = 0;

    for (size_t i = 1; i < class_count; i++)
        if (probabilities[i] > probabilities[best])
            best = i;
    return best;
}

/* Each feature's share of the information that the trees gained. NULL for a classifier that is not
 * made of trees on the features themselves. */
const float *classifier_importances(const struct classifier *classifier);

/* Appends the classifier to `out`. */
void classifier_pack(const struct classifier *classifier, GByteArray *out);

/* `shape` gives the features and the class count that it must have, and needs no rows. NULL unless
 * the bytes are a sound classifier of that shape. */
struct classifier *classifier_unpack(struct bytes bytes, const struct dataset *shape);
