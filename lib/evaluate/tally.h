/* Scores a stream that already holds predictions: `predicted` and `p_<class>` against a label. */
#pragma once

#include "evaluate/evaluation.h"

struct tally;

/* For on_header. `in` must outlive it, and `group` may be NULL. */
struct tally *tally_new(const struct header *in, const char *label, const char *group,
                        GError **error);
void tally_free(struct tally *tally);
DEFINE_OWNED(tally, tally_free)

/* For on_segment and on_block. */
void tally_segment(struct tally *tally, const struct segment *segment);
bool tally_add(struct tally *tally, const struct block *block, GError **error);

/* Call it once. The tally must outlive the result. */
struct evaluation *tally_finish(struct tally *tally, const char *background, GError **error);
