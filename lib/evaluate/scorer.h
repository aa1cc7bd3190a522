/* Scores a stream that already holds predictions: `predicted` and `p_<class>` against a label. */
#pragma once

#include "evaluate/evaluation.h"

struct scorer;

/* For on_header. `in` must outlive it, and `group` may be NULL. */
struct scorer *scorer_new(const struct header *in, const char *label, const char *group,
                          GError **error);
void scorer_free(struct scorer *scorer);
DEFINE_OWNED(scorer, scorer_free)

/* For on_segment and on_block. */
void scorer_segment(struct scorer *scorer, const struct segment *segment);
bool scorer_add(struct scorer *scorer, const struct block *block, GError **error);

/* Call it once. The scorer must outlive the result. */
struct evaluation *scorer_finish(struct scorer *scorer, const char *background, GError **error);
