/* Posteriors or the Viterbi path of a sequence that arrives in pieces.
 *
 * The decoder holds rows until they are taken. Most models forget: once enough rows follow a row,
 * no later one can change its answer. Taking such settled rows as they come gives the result for
 * the whole sequence in constant memory. Taking rows sooner is fixed-lag decoding. */
#pragma once

#include <stdint.h>

#include "hmm/model.h"

enum hmm_method { HMM_POSTERIOR, HMM_VITERBI };

/* Looking for settled rows this seldom costs little, and the rows still fit in the cache. */
#define HMM_BATCH 4096

struct hmm_decoder;

/* It looks for settled rows whenever it holds `batch` rows, and doubles that if there are none.
 * The model must stay as it is while the decoder lasts. */
struct hmm_decoder *hmm_decoder_new(const struct hmm *model, enum hmm_method method, size_t batch);
void hmm_decoder_free(struct hmm_decoder *decoder);
DEFINE_OWNED(hmm_decoder, hmm_decoder_free)

/* The most rows that one push may bring. At least 1, once the settled rows are taken. */
size_t hmm_decoder_room(const struct hmm_decoder *decoder);
size_t hmm_decoder_held(const struct hmm_decoder *decoder);

/* Adds [row][emission] observations. Fails for want of memory, or at a row that is impossible
 * under the model; the rows before it are then held. */
bool hmm_decoder_push(struct hmm_decoder *decoder, const double *observations, size_t count,
                      GError **error);

/* Call after each push. How many of the oldest rows have a final answer (posteriors within 1e-10);
 * it does not depend on how the rows were cut into pushes. */
size_t hmm_decoder_settle(struct hmm_decoder *decoder);

/* Valid until the next push or take. */
struct hmm_answers {
    const uint8_t *path;      /* of HMM_VITERBI: each row's state */
    const double *posteriors; /* of HMM_POSTERIOR: rows of hmm_stride doubles */
};

/* Removes the oldest rows and answers for them in the light of every row so far. `flows`, if not
 * NULL, is [from][hmm_stride] and gains the expected transitions from those rows to held ones. */
struct hmm_answers hmm_decoder_take(struct hmm_decoder *decoder, size_t count, double *flows);

/* Ends the sequence, whose rows must all be taken, and returns its log-likelihood (for Viterbi,
 * that of the best path). */
double hmm_decoder_restart(struct hmm_decoder *decoder);

/* The first of the largest values. */
static inline size_t hmm_likeliest(const double *values, size_t states)
{
    size_t best = 0;

    for (size_t i = 1; i < states; i++)
        best = values[i] > values[best] ? i : best;
    return best;
}

/* The likeliest state; but the background, if there is one, only where it is as likely as all the
 * others together. */
static inline size_t hmm_choose(const double *posterior, size_t states, size_t background)
{
    size_t best = hmm_likeliest(posterior, states);

    if (best != background || posterior[best] >= 0.5)
        return best;
    best = background == 0 ? 1 : 0;
    for (size_t i = best + 1; i < states; i++)
        best = i != background && posterior[i] > posterior[best] ? i : best;
    return best;
}
