/* A hidden Markov model whose columns are independent given the state. See ethoduct-hmm(5).
 *
 * An observation is one double for each emission: a number, or the index of a categorical value.
 * NaN is missing, and counts for no state. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

#define HMM_MAX_STATES 256
#define HMM_MAX_VALUES 4096
#define HMM_NO_STATE SIZE_MAX

enum hmm_emission_kind {
    HMM_CATEGORICAL, /* P(value | state) */
    HMM_CONDITIONAL, /* P(state | value), used as a likelihood */
    HMM_GAUSSIAN,
    HMM_CLASSIFIER, /* a classifier's probability for one state, divided by that state's prior */
};

struct hmm_emission {
    enum hmm_emission_kind kind;
    char *column;
    char *unit;            /* or NULL */
    char **values;         /* of a categorical or conditional; ends in NULL */
    size_t value_count;    /* 0 for the other kinds */
    double *probabilities; /* [state][value] */
    double *means, *variances;
    size_t state; /* of a classifier's column */
    double prior;
};

struct hmm {
    size_t states;
    char **names;
    double *start;
    double *transitions; /* [from][to] */
    double weight;       /* multiplies every log-likelihood */
    double memory;       /* the share of the transitions' effect that decoding is to keep */
    size_t background;   /* the state that stands against all the others, or HMM_NO_STATE */
    double hop, window;  /* seconds between rows and within one; 0 if the rows are not timed */
    bool synthetic;      /* trained on made-up data */
    size_t emission_count;
    struct hmm_emission *emissions;
};

/* Every start and transition is equally likely, and there are no emissions yet. */
struct hmm *hmm_new(char *const *names);
void hmm_free(struct hmm *model);
DEFINE_OWNED(hmm, hmm_free)

/* The index of `name` in a list that ends in NULL, or HMM_NO_STATE. */
size_t hmm_find_name(char *const *names, const char *name);

/* Every value is equally likely; the caller fills the rest. It moves when the next is added. */
struct hmm_emission *hmm_add_emission(struct hmm *model, enum hmm_emission_kind kind,
                                      const char *column, const char *unit, char *const *values);

/* Adds the column p_STATE for each state, before any other emission. A state whose prior is 0 is
 * never decoded. */
void hmm_add_classifier(struct hmm *model, const double *priors);

static inline bool hmm_reads_classifier(const struct hmm *model)
{
    return model->emissions[0].kind == HMM_CLASSIFIER;
}

/* Sets transitions that keep the state with this chance, and otherwise draw it as at the start. */
void hmm_set_persistence(struct hmm *model, double persistence);

/* Builds the memory into the transitions, so that it becomes 1. For the share that is forgotten,
 * the state is drawn as at the start. */
void hmm_apply_memory(struct hmm *model);

/* Makes all states but one follow each other as a single state would, within which each row's
 * state is drawn by `shares`. The priors follow. */
void hmm_pool_states(struct hmm *model, size_t apart, const double *shares);

/* Adapts the model to rows that are `hop` seconds apart. The share of time in each state stays the
 * same, and overlapping rows count for less, so that a second holds the same evidence. */
void hmm_set_hop(struct hmm *model, double hop);

static inline size_t hmm_padded(size_t states)
{
    return (states + 3) / 4 * 4;
}

/* Rows of posteriors are this many doubles apart: the states, padded for vector code. */
static inline size_t hmm_stride(const struct hmm *model)
{
    return hmm_padded(model->states);
}

/* Scales the values to sum to 1, unless all are 0. Returns their former sum. */
double hmm_normalize(double *values, size_t count);
