/* Rows that wait for their state, with the gaps and segments between them, and the predictions
 * stream that they become. */
#pragma once

#include "hmm/decoder.h"
#include "stage/stage.h"

struct pending;

/* Gives `out` the carried columns of `in`, less any earlier prediction, and then the model's. The
 * model and `in` must outlive it. The state `background`, if there is one, is the answer only
 * where it is as likely as all the others together. */
struct pending *pending_new(struct stage *stage, const struct hmm *model, size_t background,
                            const struct header *in, struct header *out);
void pending_free(struct pending *pending);

void pending_add_rows(struct pending *pending, const struct block *in, size_t first, size_t count);

/* Each is sent as soon as the rows before it are. */
void pending_add_gap(struct pending *pending, const struct gap *gap);
void pending_add_segment(struct pending *pending, const struct segment *segment);

/* The `t` of a waiting row, where 0 is the oldest; MISSING_INTEGER if rows have no time. */
int64_t pending_time(const struct pending *pending, size_t row);

/* Sends the oldest rows. */
void pending_send(struct pending *pending, struct hmm_answers answers, size_t count);
