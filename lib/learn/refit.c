#include "learn/refit.h"

#include "learn/classifier_parts.h"

/* Pure leaves of one class are a single node, so a leaf is known by the link that leads to it:
 * the root's is 0, and each split's two follow in order, as in a file. */
static const struct split **link_at(struct tree *tree, size_t link)
{
    return link ? &tree->splits[(link - 1) / 2].next[(link - 1) % 2] : &tree->root;
}

static size_t last_link(const struct tree *tree, const struct dataset *data, size_t row)
{
    size_t link = 0;

    for (const struct split *at = tree->root; at < tree->leaves;) {
        bool fails = key_of(data->columns[at->feature][row]) - at->low > at->span;

        link = 1 + 2 * (size_t)(at - tree->splits) + fails;
        at = at->next[fails];
    }
    return link;
}

static void add_leaf(const struct tree *tree, size_t leaf, size_t classes, float weight,
                     float *weights)
{
    if (leaf < classes)
        weights[leaf] += weight;
    else
        for (size_t c = 0; c < classes; c++)
            weights[c] += weight * tree->mixtures[(leaf - classes) * classes + c];
    mixture_round(weights, classes);
}

static bool is_pure(const float *shares, size_t classes)
{
    return shares[likeliest_class(shares, classes)] == 1;
}

static bool refit_tree(struct classifier *classifier, struct tree *tree, const struct dataset *data,
                       const uint8_t *places, float leaf_weight)
{
    SCRATCH(scratch);
    size_t classes = classifier->known_count, links = 1 + 2 * tree->split_count, mixtures = 0;
    float *shares = pool_new(&scratch, float, links *classes);
    struct tree refitted = { .weight = tree->weight, .split_count = tree->split_count };

    if (!shares)
        return false;
    for (size_t row = 0; row < data->row_count; row++)
        shares[last_link(tree, data, row) * classes + places[data->classes[row]]]++;
    for (size_t link = 0; link < links; link++) {
        const struct split *to = *link_at(tree, link);

        if (to >= tree->leaves) {
            add_leaf(tree, (size_t)(to - tree->leaves), classes, leaf_weight,
                     shares + link * classes);
            refitted.mixture_count += !is_pure(shares + link * classes, classes);
        }
    }
    if (!tree_allocate(&refitted, classes, &classifier->pool))
        return false;
    memcpy(refitted.splits, tree->splits, tree->split_count * sizeof *tree->splits);
    for (size_t link = 0; link < links; link++) {
        const struct split **to = link_at(&refitted, link), *was = *link_at(tree, link);
        const float *leaf = shares + link * classes;

        if (was < tree->leaves) {
            *to = refitted.splits + (was - tree->splits);
        } else if (is_pure(leaf, classes)) {
            *to = refitted.leaves + likeliest_class(leaf, classes);
        } else {
            memcpy(refitted.mixtures + mixtures * classes, leaf, classes * sizeof *leaf);
            *to = refitted.leaves + classes + mixtures++;
        }
    }
    *tree = refitted;
    return true;
}

bool classifier_has_leaves(const struct classifier *classifier)
{
    return classifier->verdict == VERDICT_FOREST;
}

bool classifier_refit_leaves(struct classifier *classifier, const struct dataset *data,
                             float leaf_weight)
{
    SCRATCH(scratch);
    struct matrix mapped[CLASSIFIER_MAX_MAPPINGS];
    uint8_t places[DATASET_MAX_CLASSES] = { 0 };

    for (size_t c = 0; c < classifier->known_count; c++)
        places[classifier->known[c]] = (uint8_t)c;
    for (size_t i = 0; i < classifier->mapping_count; i++) {
        if (!mapping_apply(&classifier->mappings[i], data, dataset_all(data), &scratch, &mapped[i]))
            return false;
        mapped[i].data.classes = data->classes;
        data = &mapped[i].data;
    }
    for (size_t i = 0; i < classifier->forest.count; i++)
        if (!refit_tree(classifier, &classifier->forest.trees[i], data, places, leaf_weight))
            return false;
    return true;
}
