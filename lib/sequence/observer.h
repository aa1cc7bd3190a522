/* Reads a stream's rows as the observations of a hidden Markov model. */
#pragma once

#include "hmm/model.h"
#include "model/vocabulary.h"

struct observer;

/* Finds each emission's column. A categorical value that the model lacks is an error, unless the
 * observer `learns_values`. The model must outlive it. */
struct observer *observer_new(const struct hmm *model, const struct header *in, bool learns_values,
                              GError **error);
void observer_free(struct observer *observer);
DEFINE_OWNED(observer, observer_free)

/* The block's rows as [row][emission], valid until the next call; NULL with an error. */
const double *observer_read(struct observer *observer, const struct block *block, GError **error);

/* The values by which a categorical emission's observations are numbered; NULL for other kinds. */
const struct vocabulary *observer_values(const struct observer *observer, size_t emission);

/* The classes of a predictions stream, or NULL for any other stream. */
char *const *classes_of(const struct header *header);
