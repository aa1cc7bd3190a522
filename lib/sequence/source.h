/* Where a stage gets its hidden Markov model: from a file, or from the classifier before it. */
#pragma once

#include "hmm/model.h"
#include "stream/header.h"

/* The header attribute in which a classifier hands on a model of its classes' order, as the text
 * of a model file. */
#define HMM_ATTRIBUTE "hmm"

/* `*hash`, if wanted, is the file's SHA-256. */
struct hmm *hmm_load(const char *path, char **hash, GError **error);

/* The model that a predictions stream hands on. */
struct hmm *hmm_of_classifier(const struct header *in, GError **error);

/* Converts the model to the stream's hop, or explains why it does not fit the stream's rows. */
bool hmm_adopt_timing(struct hmm *model, const struct header *in, GError **error);

/* A classifier's probabilities reflect the classes' shares where it was trained, not in this
 * stream. If it hands those on, they replace the model's priors. */
void hmm_adopt_priors(struct hmm *model, const struct header *in);

/* Seconds from the attribute "hop" or "window", or 0. */
double header_seconds(const struct header *header, const char *attribute);
