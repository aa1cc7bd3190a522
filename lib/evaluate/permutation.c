#include "evaluate/permutation.h"

#include <string.h>

/* An atom is a run of rows, in `order`, that keeps one label. */
struct permuter {
    const struct units *units;
    const uint32_t *classes;
    enum permutation_level level;
    uint32_t *order; /* the labelled rows, nested */
    GArray *atoms;   /* uint32_t: where each starts in `order`, and then the end */
    GArray *parents; /* uint32_t: the first atom of each set that is rotated, and then the end */
};

/* Stretches are cut at will, so there the recordings take their place. */
static uint32_t key_at(const struct units *units, uint32_t row, enum permutation_level level)
{
    const uint32_t *keys = roster_at(units->roster, row)->keys;

    switch (level) {
    case PERMUTE_UNITS:
        return units->kind == UNIT_STRETCH ? keys[ORIGIN_RECORDING] : units->of_row[row];
    case PERMUTE_PARTICIPANTS:
        return keys[ORIGIN_PARTICIPANT];
    case PERMUTE_RECORDINGS:
        return keys[ORIGIN_RECORDING];
    default:
        return row;
    }
}

/* The widest level at which two rows differ. */
static enum permutation_level parting(const struct units *units, uint32_t a, uint32_t b)
{
    enum permutation_level level = PERMUTE_UNITS;

    while (level < PERMUTE_ROWS && key_at(units, a, level) == key_at(units, b, level))
        level++;
    return level;
}

static int compare_nested(const void *first, const void *second, void *units)
{
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    enum permutation_level level = parting(units, a, b);

    if (level == PERMUTE_ROWS)
        return 0; /* the sort is stable, so they stay in time order */
    return key_at(units, a, level) < key_at(units, b, level) ? -1 : 1;
}

struct permuter *permuter_new(const struct units *units, const uint32_t *classes)
{
    struct permuter *permuter = g_new(struct permuter, 1);
    uint32_t *order = g_new(uint32_t, units->rows), count = 0;

    *permuter = (struct permuter){
        .units = units,
        .classes = classes,
        .order = order,
        .atoms = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .parents = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
    };
    for (size_t i = 0; i < units->rows; i++)
        if (classes[units->chronological[i]] != NO_CLASS)
            order[count++] = units->chronological[i];
    g_qsort_with_data(order, (int)count, sizeof *order, compare_nested, (void *)units);
    for (size_t i = 1; i < count; i++)
        if (classes[order[i]] != classes[order[i - 1]])
            permuter->level = MAX(permuter->level, parting(units, order[i], order[i - 1]));
    for (uint32_t i = 0; i <= count; i++) {
        bool edge = i == 0 || i == count;

        if (edge || parting(units, order[i], order[i - 1]) < permuter->level)
            g_array_append_val(permuter->parents, permuter->atoms->len);
        if (edge || parting(units, order[i], order[i - 1]) <= permuter->level)
            g_array_append_val(permuter->atoms, i);
    }
    return permuter;
}

void permuter_free(struct permuter *permuter)
{
    if (!permuter)
        return;
    g_free(permuter->order);
    g_array_unref(permuter->atoms);
    g_array_unref(permuter->parents);
    g_free(permuter);
}

enum permutation_level permuter_level(const struct permuter *permuter)
{
    return permuter->level;
}

static void relabel(const struct permuter *permuter, size_t atom, size_t donor, uint32_t *classes)
{
    const uint32_t *starts = &g_array_index(permuter->atoms, uint32_t, 0);

    for (size_t i = starts[atom]; i < starts[atom + 1]; i++)
        classes[permuter->order[i]] = permuter->classes[permuter->order[starts[donor]]];
}

void permuter_draw(const struct permuter *permuter, struct random *random, uint32_t *classes)
{
    memcpy(classes, permuter->classes, permuter->units->rows * sizeof *classes);
    if (permuter->level == PERMUTE_UNITS) {
        g_autofree uint32_t *donors = random_order(permuter->atoms->len - 1, random);

        for (size_t atom = 0; atom + 1 < permuter->atoms->len; atom++)
            relabel(permuter, atom, donors[atom], classes);
        return;
    }
    for (size_t parent = 0; parent + 1 < permuter->parents->len; parent++) {
        size_t first = g_array_index(permuter->parents, uint32_t, parent);
        size_t count = g_array_index(permuter->parents, uint32_t, parent + 1) - first;
        size_t shift = random_below(random, count);

        for (size_t i = 0; i < count; i++)
            relabel(permuter, first + i, first + (i + shift) % count, classes);
    }
}

uint32_t *random_order(size_t count, struct random *random)
{
    uint32_t *order = g_new0(uint32_t, count + 1);

    for (uint32_t i = 0; i < count; i++) {
        size_t other = random_below(random, i + 1);

        order[i] = order[other];
        order[other] = i;
    }
    return order;
}
