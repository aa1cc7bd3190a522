/* The recursions over rows, in vector code. Private to lib/hmm.
 *
 * A row of the lattice has `stride` doubles: one for each state, then padding. */
#pragma once

#include <stdint.h>

#include "hmm/model.h"

enum algebra {
    /* Probabilities, rescaled as they shrink. Exact as long as every state can follow every
     * other, for then no path that has underflowed can matter later. */
    ALGEBRA_SCALED,
    ALGEBRA_LOGS, /* their logarithms: slower, and exact for any model */
    ALGEBRA_BEST, /* logarithms of the best path alone (Viterbi) */
};

struct lattice {
    const struct hmm *model;
    enum algebra algebra;
    bool connected; /* every state can follow every other */
    size_t stride;
    const struct lattice_kernels *kernels;
    double *padding; /* a row of 0 for each state, then -infinity */
    double *log_start;
    double *onward, *backward; /* the transitions as [from][to] and [to][from] */

    /* For each emission. Categorical: a row of log-probabilities for each value. Gaussian: rows of
     * means, of -1 / 2 variances and of the logarithms of the peaks. */
    double **tables;

    /* If one categorical column is all that is observed: the finished row of evidence for each
     * value and then for a missing one, and the logarithm of each row's factor. */
    double *ready, *ready_factors;

    double *evidence;  /* each row's likelihoods, up to a factor */
    double *forward;   /* each state's probability with the rows so far, up to a factor */
    double log_factor; /* of the last row of `forward` */
};

struct lattice_kernels {
    /* Fills `ready` and `ready_factors`. */
    void (*prepare)(struct lattice *lattice);

    /* Fills `count` rows from `first` on, which follow the row before unless they are `starting`.
     * Returns how many it filled before one that the model cannot explain. */
    size_t (*advance)(struct lattice *lattice, const double *observations, size_t first,
                      size_t count, bool starting);

    /* Steps `future`, the likelihood of the rows that follow, back from row `last` to row `first`.
     * If there are `posteriors`, it writes a row for each of those rows; and then if there are
     * `flows`, a row for each state, it adds the expected transitions between them. */
    void (*retreat)(const struct lattice *lattice, double *future, size_t first, size_t last,
                    double *posteriors, double *flows);

    /* Writes path[first] to path[last]: the best path that is in `state` at row `last`. */
    void (*trace)(const struct lattice *lattice, size_t state, size_t first, size_t last,
                  uint8_t *path);
};

typedef const struct lattice_kernels lattice_variant;

/* The model must outlive it. The caller allocates `evidence` and `forward`. */
void lattice_init(struct lattice *lattice, const struct hmm *model, bool best_path);
void lattice_clear(struct lattice *lattice);

/* A probability as the lattice's algebra writes it. */
double lattice_number(const struct lattice *lattice, double probability);
