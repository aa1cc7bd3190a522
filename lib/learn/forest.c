#include "learn/forest.h"

struct walker {
    int32_t at;
    uint32_t row;
};

/* Moves all the rows down one level at a time, dropping those that have arrived. No branch depends
 * on the data, and the processor works on many rows at once. */
static void find_leaves(const struct tree *tree, const uint32_t *keys, size_t rows,
                        struct walker *walkers, int32_t *leaves)
{
    const struct split *splits = tree->splits;

    for (size_t row = 0; row < rows; row++) {
        walkers[row] = (struct walker){ 0, (uint32_t)row };
        leaves[row] = tree->root;
    }
    for (const struct walker *end = walkers + (tree->root < 0 ? 0 : rows); end > walkers;) {
        struct walker *kept = walkers;

        for (const struct walker *walker = walkers; walker < end; walker++) {
            const struct split *split = &splits[walker->at];
            uint32_t row = walker->row;
            int32_t next =
                split->next[keys[split->feature * rows + row] - split->low > split->span];

            leaves[row] = next;
            *kept = (struct walker){ next, row };
            kept += next >= 0;
        }
        end = kept;
    }
}

static void add_votes(const struct tree *tree, const int32_t *leaves, size_t rows,
                      size_t class_count, float *scores)
{
    float weight = tree->weight;

    for (size_t row = 0; row < rows; row++, scores += class_count) {
        size_t leaf = (size_t)~leaves[row];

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
    uint32_t *keys = pool_new(&scratch, uint32_t, data->feature_count * rows.count);
    float *buffer = pool_new(&scratch, float, rows.count);
    struct walker *walkers = pool_new(&scratch, struct walker, rows.count);
    int32_t *leaves = pool_new(&scratch, int32_t, rows.count);

    if (scratch.failed)
        return false;
    for (size_t feature = 0; feature < data->feature_count; feature++) {
        const float *values = dataset_column(data, feature, rows, buffer);

        for (size_t row = 0; row < rows.count; row++)
            keys[feature * rows.count + row] = key_of(values[row]);
    }
    for (size_t i = 0; i < forest->count; i++) {
        find_leaves(&forest->trees[i], keys, rows.count, walkers, leaves);
        add_votes(&forest->trees[i], leaves, rows.count, class_count, scores);
    }
    return true;
}
