/* A forest's bytes. A link names a leaf or says "the next split", so no file can hold a loop. */
#include <math.h>

#include "learn/forest.h"

enum test { TEST_AT_MOST, TEST_AT_LEAST, TEST_EQUAL, TEST_COUNT };
enum link { LINK_NEXT_SPLIT, LINK_NEXT_MIXTURE, LINK_FIRST_CLASS };

static void levels_of(const float *weights, size_t count, uint8_t *levels)
{
    float most = 0;

    for (size_t c = 0; c < count; c++)
        most = MAX(most, weights[c]);
    for (size_t c = 0; c < count; c++)
        levels[c] = (uint8_t)lrintf(UINT8_MAX * weights[c] / most);
}

/* False if every level is 0. */
static bool shares_of(const uint8_t *levels, size_t count, float *shares)
{
    int total = 0;

    for (size_t c = 0; c < count; c++)
        total += levels[c];
    for (size_t c = 0; total > 0 && c < count; c++)
        shares[c] = (float)levels[c] / (float)total;
    return total > 0;
}

void mixture_round(float *weights, size_t class_count)
{
    uint8_t levels[DATASET_MAX_CLASSES];

    levels_of(weights, class_count, levels);
    shares_of(levels, class_count, weights);
}

static void put_link(GByteArray *out, const struct tree *tree, const struct split *to,
                     size_t class_count)
{
    put_count(out, to < tree->leaves ? LINK_NEXT_SPLIT
                   : to >= tree->leaves + class_count
                       ? LINK_NEXT_MIXTURE
                       : LINK_FIRST_CLASS + (size_t)(to - tree->leaves));
}

static void pack_tree(const struct tree *tree, size_t class_count, GByteArray *out)
{
    uint8_t levels[DATASET_MAX_CLASSES];

    put_floats(out, &tree->weight, 1);
    put_count(out, tree->split_count);
    put_count(out, tree->mixture_count);
    put_link(out, tree, tree->root, class_count);
    for (size_t i = 0; i < tree->split_count; i++) {
        const struct split *split = &tree->splits[i];
        enum test test = !split->low ? TEST_AT_MOST : split->span ? TEST_AT_LEAST : TEST_EQUAL;

        put_count(out, (size_t)split->feature * TEST_COUNT + test);
        put_bytes(out, test == TEST_AT_MOST ? &split->span : &split->low, sizeof(uint32_t));
        put_link(out, tree, split->next[0], class_count);
        put_link(out, tree, split->next[1], class_count);
    }
    for (size_t i = 0; i < tree->mixture_count; i++) {
        levels_of(tree->mixtures + i * class_count, class_count, levels);
        put_bytes(out, levels, class_count);
    }
}

void forest_pack(const struct forest *forest, size_t class_count, GByteArray *out)
{
    put_count(out, forest->count);
    for (size_t i = 0; i < forest->count; i++)
        pack_tree(&forest->trees[i], class_count, out);
}

struct linked {
    size_t splits, mixtures;
};

static const struct split *get_link(struct decoder *decoder, const struct tree *tree,
                                    struct linked *linked, size_t class_count)
{
    size_t link = get_count(decoder, LINK_FIRST_CLASS + class_count);

    if (link >= LINK_FIRST_CLASS)
        return tree->leaves + (link - LINK_FIRST_CLASS);
    if (link == LINK_NEXT_SPLIT && linked->splits < tree->split_count)
        return tree->splits + linked->splits++;
    if (link == LINK_NEXT_MIXTURE && linked->mixtures < tree->mixture_count)
        return tree->leaves + class_count + linked->mixtures++;
    decoder_expect(decoder, false);
    return NULL;
}

static void unpack_tree(struct tree *tree, size_t feature_count, size_t class_count,
                        struct decoder *decoder)
{
    uint8_t levels[DATASET_MAX_CLASSES];
    struct linked linked = { 0 };

    tree->weight = get_float(decoder);
    tree->split_count = get_count(decoder, decoder->rest.size);
    tree->mixture_count = get_count(decoder, decoder->rest.size / class_count + 1);
    if (!decoder_expect(decoder, tree->weight > 0) ||
        !decoder_expect(decoder, tree_allocate(tree, class_count, decoder->pool)))
        return;
    tree->root = get_link(decoder, tree, &linked, class_count);
    for (size_t i = 0; i < tree->split_count && decoder_expect(decoder, i < linked.splits); i++) {
        struct split *split = &tree->splits[i];
        size_t code = get_count(decoder, feature_count * TEST_COUNT), test = code % TEST_COUNT;
        uint32_t key;

        get_bytes(decoder, &key, sizeof key);
        split->feature = (uint32_t)(code / TEST_COUNT);
        split->low = test == TEST_AT_MOST ? 0 : key;
        split->span = test == TEST_AT_MOST ? key : test == TEST_AT_LEAST ? KEY_HIGHEST - key : 0;
        split->next[0] = get_link(decoder, tree, &linked, class_count);
        split->next[1] = get_link(decoder, tree, &linked, class_count);
    }
    for (size_t i = 0; i < tree->mixture_count && !decoder->failed; i++) {
        get_bytes(decoder, levels, class_count);
        decoder_expect(decoder, shares_of(levels, class_count, tree->mixtures + i * class_count));
    }
}

void forest_unpack(struct forest *forest, size_t feature_count, size_t class_count,
                   struct decoder *decoder)
{
    forest->trees = get_list(decoder, &forest->count, FOREST_MAX_TREES, sizeof *forest->trees);
    for (size_t i = 0; i < forest->count && !decoder->failed; i++)
        unpack_tree(&forest->trees[i], feature_count, class_count, decoder);
}
