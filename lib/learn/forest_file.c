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

static void put_link(GByteArray *out, int32_t link, size_t class_count)
{
    put_count(out, link >= 0                      ? LINK_NEXT_SPLIT
                   : (size_t)~link >= class_count ? LINK_NEXT_MIXTURE
                                                  : LINK_FIRST_CLASS + (size_t)~link);
}

static void pack_tree(const struct tree *tree, size_t class_count, GByteArray *out)
{
    uint8_t levels[DATASET_MAX_CLASSES];

    put_floats(out, &tree->weight, 1);
    put_count(out, tree->split_count);
    put_link(out, tree->root, class_count);
    for (size_t i = 0; i < tree->split_count; i++) {
        const struct split *split = &tree->splits[i];
        enum test test = !split->low ? TEST_AT_MOST : split->span ? TEST_AT_LEAST : TEST_EQUAL;

        put_count(out, (size_t)split->feature * TEST_COUNT + test);
        put_bytes(out, test == TEST_AT_MOST ? &split->span : &split->low, sizeof(uint32_t));
        put_link(out, split->next[0], class_count);
        put_link(out, split->next[1], class_count);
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

static int32_t get_link(struct decoder *decoder, struct tree *tree, size_t *linked,
                        size_t class_count)
{
    size_t link = get_count(decoder, LINK_FIRST_CLASS + class_count);

    if (link == LINK_NEXT_SPLIT)
        return (int32_t)(*linked)++;
    return ~(int32_t)(link == LINK_NEXT_MIXTURE ? class_count + tree->mixture_count++
                                                : link - LINK_FIRST_CLASS);
}

static void unpack_tree(struct tree *tree, size_t feature_count, size_t class_count,
                        struct decoder *decoder)
{
    uint8_t levels[DATASET_MAX_CLASSES];
    size_t linked = 0;

    tree->weight = get_float(decoder);
    tree->splits = get_list(decoder, &tree->split_count, DATASET_MAX_ROWS, sizeof *tree->splits);
    tree->root = get_link(decoder, tree, &linked, class_count);
    for (size_t i = 0; i < tree->split_count && decoder_expect(decoder, i < linked); i++) {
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
    decoder_expect(decoder, linked == tree->split_count && tree->weight > 0);
    tree->mixtures = get_room(decoder, tree->mixture_count * class_count, sizeof(float));
    for (size_t i = 0; i < tree->mixture_count && !decoder->failed; i++) {
        get_bytes(decoder, levels, class_count);
        decoder_expect(decoder, shares_of(levels, class_count, tree->mixtures + i * class_count));
    }
}

void forest_unpack(struct forest *forest, size_t feature_count, size_t class_count,
                   struct decoder *decoder)
{
    forest->trees = get_list(decoder, &forest->count, FOREST_MAX_TREES, sizeof *forest->trees);
    for (size_t i = 0; i < forest->count; i++)
        unpack_tree(&forest->trees[i], feature_count, class_count, decoder);
}
