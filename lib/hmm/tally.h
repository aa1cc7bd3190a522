/* The counts and sums that a model's parameters are estimated from. Private to lib/hmm. */
#pragma once

#include "hmm/train.h"

struct column_tally {
    double mean, variance; /* of a Gaussian column, over all rows */

    /* Rows of hmm_stride doubles. Categorical: the weight of each value. Gaussian: the weights,
     * then the weighted offsets from `mean` and their squares. */
    double *sums;
};

struct tally {
    struct hmm *model;
    double *flows; /* [from][hmm_stride] */
    struct column_tally *columns;
};

struct tally *tally_new(struct hmm *model, const struct hmm_data *data);
void tally_free(struct tally *tally);
DEFINE_OWNED(tally, tally_free)

/* Counts observations towards each state, by rows of hmm_stride weights. */
void tally_observe(struct tally *tally, const double *observations, const double *weights,
                   size_t count);

/* Sets the model's transitions and emissions from the counts, and empties those. */
void tally_apply(struct tally *tally, double smoothing);

/* Sets a distribution from counts that are `step` apart, leaving its zeros. With nothing counted it
 * stays as it is. */
void estimate_distribution(double *probabilities, size_t size, const double *counts, size_t step,
                           double smoothing);
