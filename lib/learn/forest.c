#include "learn/forest.h"

/* So many rows go down so many levels together: enough to hide each one's waits for memory. */
enum { PARTY = 16, LEVELS = 4 };

struct walker {
    const uint32_t *keys;
    const struct split **at;
};

bool tree_allocate(struct tree *tree, size_t class_count, struct pool *pool)
{
    size_t leaf_count = class_count + tree->mixture_count;

    tree->splits = pool_new(pool, struct split, tree->split_count + leaf_count);
    tree->mixtures = pool_new(pool, float, tree->mixture_count *class_count);
    if (!tree->splits || !tree->mixtures)
        return false;
    tree->leaves = tree->splits + tree->split_count;
    for (struct split *leaf = tree->leaves; leaf < tree->leaves + leaf_count; leaf++)
        leaf->next[0] = leaf->next[1] = leaf;
    return true;
}

/* Moves the walkers down, and lists in `kept` those that have yet to arrive. No branch depends on
 * the data. Idle walkers must fill up the last party. */
static size_t descend(const struct tree *tree, const struct walker *walkers, size_t count,
                      struct walker *kept)
{
    size_t kept_count = 0;

    for (size_t first = 0; first < count; first += PARTY) {
        const struct walker *party = walkers + first;
        const struct split *at[PARTY];

#pragma GCC unroll 16
        for (int i = 0; i < PARTY; i++)
            at[i] = *party[i].at;
        for (int level = 0; level < LEVELS; level++) {
#pragma GCC unroll 16
            for (int i = 0; i < PARTY; i++)
                at[i] = at[i]->next[party[i].keys[at[i]->feature] - at[i]->low > at[i]->span];
        }
#pragma GCC unroll 16
        for (int i = 0; i < PARTY; i++) {
            *party[i].at = at[i];
            kept[kept_count] = party[i];
            kept_count += at[i] < tree->leaves;
        }
    }
    return kept_count;
}

static void add_votes(const struct tree *tree, const struct split *const *leaves, size_t rows,
                      size_t class_count, float *scores)
{
    float weight = tree->weight;

    for (size_t row = 0; row < rows; row++, scores += class_count) {
        size_t leaf = (size_t)(leaves[row] - tree->leaves);

        if (leaf < class_count)
            scores[leaf] += weight;
        else
            for (size_t c = 0; c < class_count; c++)
                scores[c] += weight * tree->mixtures[(leaf - class_count) * class_count + c];
    }
}

bool forest_score(const struct forest *forest, size_t class_count, const struct dataset *data,
                  struct subset rows, float *scores)
{
    SCRATCH(scratch);
    size_t width = MAX(data->feature_count, 1);
    uint32_t *keys = pool_new(&scratch, uint32_t, rows.count * width);
    float *buffer = pool_new(&scratch, float, rows.count);
    struct walker *all = pool_new(&scratch, struct walker, rows.count + PARTY);
    struct walker *walking = pool_new(&scratch, struct walker, rows.count + PARTY);
    const struct split **places = pool_new(&scratch, const struct split *, rows.count), *resting;
    struct walker idle = { keys, &resting };

    if (scratch.failed)
        return false;
    for (size_t feature = 0; feature < data->feature_count; feature++) {
        const float *values = dataset_column(data, feature, rows, buffer);

        for (size_t row = 0; row < rows.count; row++)
            keys[row * width + feature] = key_of(values[row]);
    }
    for (size_t row = 0; row < rows.count + PARTY; row++)
        all[row] = row < rows.count ? (struct walker){ keys + row * width, places + row } : idle;
    for (const struct tree *tree = forest->trees; tree < forest->trees + forest->count; tree++) {
        resting = tree->leaves;
        for (size_t row = 0; row < rows.count; row++)
            places[row] = tree->root;
        for (size_t count = descend(tree, all, rows.count, walking); count > 0;
             count = descend(tree, walking, count, walking))
            for (size_t i = 0; i < PARTY; i++)
                walking[count + i] = idle;
        add_votes(tree, places, rows.count, class_count, scores);
    }
    return true;
}
