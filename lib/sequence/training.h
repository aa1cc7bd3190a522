/* Trains a hidden Markov model on a corpus: from its labels, or else by Baum-Welch. */
#pragma once

#include "hmm/json.h"
#include "sequence/corpus.h"
#include "stage/stage.h"

struct training_settings {
    double smoothing;
    bool constant; /* with labels: the state never changes */

    /* Without labels: improve `start` in place, or else the best of some guesses at `states`. */
    struct hmm *start;
    int64_t states, attempts, seed, iterations;
    double tolerance;
};

/* The model file, for rows under the header `in`. The stage is told of progress and of doubts, and
 * if it stops running the model is unfinished. */
json_t *train_on_corpus(struct corpus *corpus, const struct header *in,
                        const struct training_settings *settings, struct stage *stage,
                        GError **error);
