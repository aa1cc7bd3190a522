#include "learn/splitter.h"

struct node {
    uint32_t first, count; /* of the samples */
    uint32_t depth;
    uint32_t left; /* the right child follows it; 0 in a leaf */
    float errors;  /* those to expect on new rows, for pruning */
    bool pure;
    struct division division;
};

struct sapling {
    const struct growth *growth;
    struct sample *samples, *spare;
    struct node *nodes; /* a child comes after its parent */
    size_t node_count;
    uint32_t *waiting; /* nodes */
    size_t linked_splits, linked_mixtures;
    struct class_tally tallies[DATASET_MAX_CLASSES];
};

/* Fills `tallies` and returns the heaviest class. */
static size_t weigh_classes(struct sapling *self, const struct node *node)
{
    const struct fit *fit = self->growth->fit;
    const struct sample *sample = self->samples + node->first, *end = sample + node->count;
    size_t heaviest = 0;

    memset(self->tallies, 0, fit->class_count * sizeof *self->tallies);
    while (sample < end) { /* a pruned node has several runs of each class */
        size_t class = fit->classes[sample->row];
        struct class_tally tally = self->tallies[class];

        for (; sample < end && fit->classes[sample->row] == class; sample++, tally.count++)
            tally.weight += sample->weight;
        self->tallies[class] = tally;
    }
    for (size_t c = 1; c < fit->class_count; c++)
        heaviest = self->tallies[c].weight > self->tallies[heaviest].weight ? c : heaviest;
    return heaviest;
}

/* The upper end of an interval for a leaf's errors, at C4.5's confidence of 25%. */
static double pessimistic_errors(double rows, double errors)
{
    const double z = 0.6744897501960817;
    double counted = MAX(errors, 1), rate = (counted + 0.5) / rows;
    double bound =
        rate >= 1 ? rows
                  : (counted + 0.5 + z * z / 2 + z * sqrt(rows * rate * (1 - rate) + z * z / 4)) /
                        (1 + z * z / rows);

    if (errors >= 1)
        return bound;

    double without_errors = rows * (1 - pow(0.25, 1 / rows));

    return without_errors + errors * (bound - without_errors);
}

static void assess(struct sapling *self, struct node *node)
{
    const struct growth *growth = self->growth;
    size_t heaviest = weigh_classes(self, node);
    double weight = 0;

    for (size_t c = 0; c < growth->fit->class_count; c++)
        weight += self->tallies[c].weight;
    node->pure = weight == self->tallies[heaviest].weight;
    if (growth->plan.pruned)
        node->errors = (float)pessimistic_errors(weight / growth->row_weight,
                                                 (weight - self->tallies[heaviest].weight) /
                                                     growth->row_weight);
}

/* Keeps the samples' order: by class, and then by row. */
static void branch(struct sapling *self, struct node *node)
{
    struct division division = node->division;
    const struct binned_feature *feature = &self->growth->bins->features[division.feature];
    struct sample *samples = self->samples + node->first;
    size_t lowest = feature->nominal ? division.bin : 0;
    size_t missing = division.missing_left ? feature->count : SIZE_MAX;
    uint32_t left = 0;

    for (size_t i = 0; i < node->count; i++) {
        struct sample sample = samples[i];
        size_t bin = feature->codes[sample.row];

        self->spare[i - left] = samples[left] = sample;
        left += (bin - lowest <= division.bin - lowest) | (bin == missing);
    }
    memcpy(samples + left, self->spare, (node->count - left) * sizeof *samples);
    node->left = (uint32_t)self->node_count;
    self->nodes[self->node_count++] =
        (struct node){ .first = node->first, .count = left, .depth = node->depth + 1 };
    self->nodes[self->node_count++] = (struct node){ .first = node->first + left,
                                                     .count = node->count - left,
                                                     .depth = node->depth + 1 };
}

/* Depth first, because a child's rows are still in the cache. */
static void grow_nodes(struct sapling *self, struct splitter *splitter)
{
    for (size_t waiting = 1; waiting > 0;) {
        struct node *node = &self->nodes[self->waiting[--waiting]];

        assess(self, node);
        if (node->pure || node->depth >= self->growth->plan.max_depth ||
            !splitter_divide(splitter, self->samples + node->first, self->tallies, &node->division))
            continue;
        branch(self, node);
        self->waiting[waiting++] = node->left;
        self->waiting[waiting++] = node->left + 1;
    }
}

static void prune(struct sapling *self)
{
    for (size_t i = self->node_count; i-- > 0;) {
        struct node *node = &self->nodes[i];
        float below = self->nodes[node->left].errors + self->nodes[node->left + 1].errors;

        if (node->left && node->errors > below + 0.1F)
            node->errors = below;
        else
            node->left = 0;
    }
}

/* The link to a node. A split joins the queue in `waiting`; a leaf is written now. */
static const struct split *link_to(struct sapling *self, uint32_t index, const struct tree *tree)
{
    const struct growth *growth = self->growth;
    const struct node *node = &self->nodes[index];
    size_t class_count = growth->fit->class_count;

    if (node->left) {
        self->waiting[self->linked_splits] = index;
        return tree->splits + self->linked_splits++;
    }

    size_t heaviest = weigh_classes(self, node);
    float *mixture = tree->mixtures + self->linked_mixtures * class_count;

    for (size_t i = node->first; growth->answers && i < node->first + node->count; i++)
        growth->answers[self->samples[i].row] = (uint8_t)heaviest;
    if (node->pure)
        return tree->leaves + heaviest;
    for (size_t c = 0; c < class_count; c++)
        mixture[c] = (float)self->tallies[c].weight;
    mixture_round(mixture, class_count);
    return tree->leaves + class_count + self->linked_mixtures++;
}

static struct split split_of(struct division division, bool nominal)
{
    uint32_t key = key_of(division.threshold);

    if (nominal)
        return (struct split){ .feature = division.feature, .low = key };
    if (division.missing_left)
        return (struct split){ division.feature, key + 1, .span = KEY_HIGHEST - (key + 1) };
    return (struct split){ .feature = division.feature, .span = key };
}

static bool write_tree(struct sapling *self, struct tree *tree)
{
    const struct growth *growth = self->growth;
    struct pool *pool = &growth->fit->result->pool;
    size_t splits = 0, mixtures = 0;

    self->waiting[0] = 0;
    for (size_t i = 0; i <= 2 * splits; i++) {
        const struct node *node = &self->nodes[self->waiting[i]];

        mixtures += !node->left && !node->pure;
        if (node->left) {
            self->waiting[2 * splits + 1] = node->left;
            self->waiting[2 * splits++ + 2] = node->left + 1;
        }
    }
    *tree = (struct tree){ .weight = 1, .split_count = splits, .mixture_count = mixtures };
    if (!tree_allocate(tree, growth->fit->class_count, pool))
        return false;
    tree->root = link_to(self, 0, tree);
    for (size_t i = 0; i < tree->split_count; i++) {
        const struct node *node = &self->nodes[self->waiting[i]];
        struct division division = node->division;

        tree->splits[i] = split_of(division, growth->bins->features[division.feature].nominal);
        for (uint32_t side = 0; side < 2; side++)
            tree->splits[i].next[side] =
                link_to(self, node->left + (side ^ division.missing_left), tree);
        if (growth->gains)
            growth->gains[division.feature] += MAX(division.gain, 0);
    }
    return true;
}

/* The root's samples, sorted by class. */
static void list_samples(struct sapling *self)
{
    const struct growth *growth = self->growth;
    const uint8_t *classes = growth->fit->classes;
    uint32_t starts[DATASET_MAX_CLASSES + 1] = { 0 }, count = 0;

    for (uint32_t row = 0; row < growth->bins->row_count; row++) {
        self->spare[count] = (struct sample){ row, growth->weights ? growth->weights[row] : 1 };
        count += self->spare[count].weight > 0;
    }
    for (size_t i = 0; i < count; i++)
        starts[classes[self->spare[i].row] + 1]++;
    for (size_t c = 1; c < growth->fit->class_count; c++)
        starts[c] += starts[c - 1];
    for (size_t i = 0; i < count; i++)
        self->samples[starts[classes[self->spare[i].row]]++] = self->spare[i];
    self->nodes->count = count;
}

bool grow_tree(const struct growth *growth, struct tree *tree)
{
    SCRATCH(scratch);
    size_t rows = growth->bins->row_count;
    struct splitter *splitter = splitter_new(growth, &scratch);
    struct sapling self = { .growth = growth,
                            .samples = pool_new(&scratch, struct sample, rows),
                            .spare = pool_new(&scratch, struct sample, rows),
                            .nodes = pool_new(&scratch, struct node, 2 * rows),
                            .node_count = 1,
                            .waiting = pool_new(&scratch, uint32_t, 2 * rows) };

    if (scratch.failed)
        return false;
    list_samples(&self);
    grow_nodes(&self, splitter);
    if (growth->plan.pruned)
        prune(&self);
    return write_tree(&self, tree);
}
