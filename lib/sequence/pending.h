/* Rows that wait for their state, with the gaps and segments between them, and the predictions
 * stream that they become. */
#pragma once

#include "hmm/decoder.h"
#include "stage/stage.h"

struct pending;

/* Gives `out` the carried columns of `in`, less any earlier prediction, and then those of the
 * states. `in` must outlive it. With `after_classifier`, rows that it left unanswered stay so. */
struct pending *pending_new(struct stage *stage, char *const *states, bool after_classifier,
                            const struct header *in, struct header *out);
void pending_free(struct pending *pending);

void pending_add_rows(struct pending *pending, const struct block *in, size_t first, size_t count);

/* Each is sent as soon as the rows before it are. */
void pending_add_gap(struct pending *pending, const struct gap *gap);
void pending_add_segment(struct pending *pending, const struct segment *segment);

/* The `t` of the row that has waited longest: MISSING_INTEGER if it has none, and INT64_MAX if no
 * row waits. */
int64_t pending_oldest_time(const struct pending *pending);

/* Sends the oldest rows, with this model's answers. */
void pending_send(struct pending *pending, const struct hmm *model, struct hmm_answers answers,
                  size_t count);
