/* Where a stage gets its hidden Markov model: from a file, or from the classifier before it. */
#pragma once

#include "hmm/model.h"
#include "stream/header.h"
#include "stream/segment.h"

/* The segment attribute in which a classifier hands on a model of its classes' order, as the text
 * of a model file. */
#define HMM_ATTRIBUTE "hmm"

/* The memory that is handed on by default. A classifier's features already reach into the windows
 * before, which the full transitions would count again, bridging real pauses. */
#define HMM_CLASSIFIER_MEMORY 0.3

struct hmm *hmm_parse(const char *text, size_t size, GError **error);

/* `*hash`, if wanted, is the file's SHA-256. */
struct hmm *hmm_load(const char *path, char **hash, GError **error);

/* The model that a segment of a predictions stream hands on. */
struct hmm *hmm_of_classifier(const struct header *in, const struct segment *segment,
                              GError **error);

/* Says how to get a model for a stream that hands on none. */
bool fail_without_model(const struct header *in, GError **error);

/* Converts the model to the stream's hop, or explains why it does not fit the stream's rows. */
bool hmm_adopt_timing(struct hmm *model, const struct header *in, GError **error);

/* Seconds from the attribute "hop" or "window", or 0. */
double header_seconds(const struct header *header, const char *attribute);
