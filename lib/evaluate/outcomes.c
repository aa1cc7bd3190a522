#include "evaluate/outcomes.h"

#include <glib.h>

struct outcomes *outcomes_new(size_t rows, size_t repeats, size_t classes, bool probabilities)
{
    size_t count = rows * repeats, words = count * (3 + (probabilities ? classes : 0));
    struct outcomes *outcomes =
        count < UINT32_MAX ? g_try_malloc0(sizeof *outcomes + words * sizeof(uint32_t)) : NULL;

    if (!outcomes)
        return NULL;

    uint32_t *memory = (uint32_t *)(outcomes + 1);

    *outcomes = (struct outcomes){
        .count = count,
        .classes = classes,
        .repeats = repeats,
        .actual = memory,
        .predicted = memory + count,
        .unit = memory + 2 * count,
        .probabilities = probabilities ? (float *)(memory + 3 * count) : NULL,
    };
    return outcomes;
}

void outcomes_free(struct outcomes *outcomes)
{
    g_free(outcomes);
}
