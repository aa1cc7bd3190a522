/* Fitting a model's parameters. Its states and the kinds of its emissions are given. */
#pragma once

#include <stdint.h>

#include "hmm/model.h"

#define HMM_UNLABELLED (-1)

struct hmm_data {
    const double *observations; /* [row][emission] */
    size_t rows;
    const size_t *starts; /* each sequence's first row, rising from 0 */
    size_t sequences;
};

struct hmm_settings {
    double smoothing; /* added to every count that the model allows */
    size_t iterations;
    double tolerance; /* Baum-Welch stops when the log-likelihood changes by less */
    bool (*keep_going)(void *context, size_t iteration); /* may be NULL */
    void *context;
};

struct hmm_fit {
    double log_likelihood; /* before the last iteration's update */
    size_t iterations;
    bool converged;
};

/* Counts from each row's state, or HMM_UNLABELLED. At least one row is labelled. A recording may
 * begin at any time, so a state's start probability is its share of the rows, as is its prior
 * under a classifier. Transitions that are 0 in the model stay 0, and a state without rows is never
 * entered. */
void hmm_train_supervised(struct hmm *model, const struct hmm_data *data, const int16_t *labels,
                          double smoothing);

/* A seeded first guess for Baum-Welch, with Gaussians on rows that lie far apart. */
void hmm_guess(struct hmm *model, const struct hmm_data *data, uint64_t seed, uint64_t attempt);

/* Improves the model without labels. Probabilities that are 0 stay 0, and a classifier's priors and
 * conditionals stay as they are. */
bool hmm_baum_welch(struct hmm *model, const struct hmm_data *data,
                    const struct hmm_settings *settings, struct hmm_fit *fit, GError **error);
