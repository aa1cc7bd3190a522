/* The columns that make a stream one of predictions. */
#pragma once

#include "stream/block.h"

#define PROBABILITY_PREFIX "p_"

/* Adds `predicted` and then each class's probability, and returns the first one's index. */
size_t predictions_add_columns(struct header *out, char **classes);

/* Fills those columns, which start at `column`, in one row. */
void predictions_set(struct block *out, size_t column, size_t row, size_t predicted,
                     const float *probabilities);
