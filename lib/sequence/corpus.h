/* Gathers a stream's rows for training a hidden Markov model. */
#pragma once

#include "hmm/train.h"
#include "stream/block.h"
#include "stream/segment.h"

/* Rows times columns: 2 GiB. */
#define CORPUS_MAX_CELLS ((size_t)1 << 28)

struct corpus_settings {
    const struct hmm *model; /* whose columns and values are read; or NULL to choose by these: */
    const char *columns;     /* names between commas; NULL for probabilities, features or signals */
    const char *categorical; /* numeric columns to read as categories; or NULL */
    const char *label;       /* the column of states; NULL to train without one */
};

struct corpus;

/* `in` and the model must outlive it. */
struct corpus *corpus_new(const struct header *in, const struct corpus_settings *settings,
                          GError **error);
void corpus_free(struct corpus *corpus);
DEFINE_OWNED(corpus, corpus_free)

/* For on_segment. */
void corpus_segment(struct corpus *corpus, const struct segment *segment);

/* Says that a sequence begins at this row of the block that is added next. */
void corpus_begin_sequence(struct corpus *corpus, size_t row);
bool corpus_add(struct corpus *corpus, const struct block *block, GError **error);

/* Call it once. Fails if there is nothing to learn from. The corpus owns the data, and the labels,
 * which are NULL without a label column. */
bool corpus_finish(struct corpus *corpus, struct hmm_data *data, const int16_t **labels,
                   GError **error);

/* An untrained model of the columns. Its states are the labels, or else `states` numbered ones. */
struct hmm *corpus_model(const struct corpus *corpus, size_t states);

/* A classifier's probabilities reflect the classes' shares where it was trained, not in this
 * stream. If the segments hand those on, their mean replaces the model's priors. */
void corpus_adopt_priors(const struct corpus *corpus, struct hmm *model);
