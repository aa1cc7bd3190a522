/* What is scored: each row's actual class beside the predicted one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/owned.h"

/* The class of a row that has no label. Scores take no such rows. */
#define NO_CLASS UINT32_MAX

/* The outcomes of a repeated cross-validation hold each row once for each repeat. */
struct outcomes {
    size_t count, classes, repeats;
    uint32_t *actual, *predicted;
    float *probabilities; /* `classes` for each outcome; or NULL */

    /* Rows of one unit, such as a participant, depend on each other; units do not. */
    uint32_t *unit;
    size_t units;
    bool independent; /* no unit has more than one row */
};

/* Room for `rows` in each repeat; NULL without memory. */
struct outcomes *outcomes_new(size_t rows, size_t repeats, size_t classes, bool probabilities);
void outcomes_free(struct outcomes *outcomes);
DEFINE_OWNED(outcomes, outcomes_free)
