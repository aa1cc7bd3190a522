/* What a classifier tells a later hmm about the order of its classes. */
#pragma once

#include "model/collector.h"

/* If the rows are windows of recordings, sets the attribute HMM_ATTRIBUTE to the model that their
 * classes give. */
void hmm_hand_on(const struct collection *all, GTree *attributes);
