/* What a classifier tells a later hmm about the order of its classes. */
#pragma once

#include "hmm/model.h"
#include "model/collector.h"

/* Whether the subset's row `index` comes right after the one before it, in one sequence. */
bool rows_go_on(const struct collection *all, struct subset rows, size_t index);

/* The model as the value of HMM_ATTRIBUTE. */
char *hmm_handed_text(const struct hmm *model);

/* The text of the model that the classes of these labelled rows give, for HMM_ATTRIBUTE.
 * `classes` has one for each row of the collection, and `background` need not name any. */
char *hmm_hand_on(const struct collection *all, const uint32_t *classes, struct subset rows,
                  double memory, const char *background);
