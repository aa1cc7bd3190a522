#include "learn/shortlist.h"

enum { FEWEST_FEATURES = 48, FEWEST_SAMPLES = 32, PROBES_PER_CLASS = 96, COARSE_BINS = 16 };

struct shortlist {
    const struct growth *growth;
    struct sample *probes;
    const struct sample *class_ends[DATASET_MAX_CLASSES];
    int32_t totals[DATASET_MAX_CLASSES], *lefts;
    struct cuts cuts;
    cuts_kernel *find_best_cut;
};

struct shortlist *shortlist_new(const struct growth *growth, struct pool *pool)
{
    const struct bins *bins = growth->bins;
    size_t classes = growth->fit->class_count;
    bool wanted = !growth->plan.pruned && growth->plan.tries >= bins->feature_count &&
                  bins->feature_count >= FEWEST_FEATURES;

    for (size_t i = 0; wanted && i < bins->feature_count; i++)
        wanted = !bins->features[i].nominal; /* its bins have no order to merge them by */

    struct shortlist *self = wanted ? pool_new(pool, struct shortlist, 1) : NULL;

    if (!self)
        return NULL;
    self->growth = growth;
    self->probes = pool_new(pool, struct sample, classes * PROBES_PER_CLASS);
    self->lefts = pool_new(pool, int32_t, classes * CUTS_STRIDE);
    self->cuts = (struct cuts){ self->lefts, COARSE_BINS, self->totals,
                                .least = (int32_t)growth->plan.min_leaf, 1 };
    self->find_best_cut = SIMD_CHOOSE(find_best_cut);
    return self;
}

/* Takes evenly spread samples of each class, weighted to stand for the rest. Returns how many. */
static size_t take_probes(struct shortlist *self, const struct sample *samples,
                          const struct class_tally *tallies)
{
    struct sample *probe = self->probes;

    self->cuts.class_count = 0;
    for (size_t c = 0; c < self->growth->fit->class_count; samples += tallies[c++].count) {
        uint32_t step = (tallies[c].count + PROBES_PER_CLASS - 1) / PROBES_PER_CLASS;
        int32_t total = 0;

        for (uint32_t i = 0; i < tallies[c].count; i += step) {
            *probe = (struct sample){ samples[i].row, samples[i].weight * (int32_t)step };
            total += probe++->weight;
        }
        self->class_ends[self->cuts.class_count] = probe;
        self->totals[self->cuts.class_count] = total;
        self->cuts.class_count += total > 0;
    }
    return (size_t)(probe - self->probes);
}

static float estimate_bits(struct shortlist *self, const struct binned_feature *feature)
{
    const struct sample *probe = self->probes;
    int shift = (int)g_bit_storage(feature->count | (COARSE_BINS - 1)) - 4;

    for (size_t c = 0; c < self->cuts.class_count; c++) {
        int32_t histogram[COARSE_BINS] = { 0 }, sum = 0;

        for (; probe < self->class_ends[c]; probe++)
            histogram[feature->codes[probe->row] >> shift] += probe->weight;
#pragma GCC unroll 16
        for (size_t bin = 0; bin < COARSE_BINS; bin++)
            self->lefts[c * CUTS_STRIDE + bin] = sum += histogram[bin];
    }
    return self->find_best_cut(&self->cuts).bits;
}

bool shortlist_draw(struct shortlist *shortlist, const struct sample *samples,
                    const struct class_tally *tallies, uint32_t *features)
{
    const struct bins *bins = shortlist->growth->bins;
    float bits[SHORTLIST_LENGTH + 1];

    if (take_probes(shortlist, samples, tallies) < FEWEST_SAMPLES)
        return false;
    for (size_t i = 0; i < bins->feature_count; i++) {
        uint32_t feature = draw_next(shortlist->growth->random, features, i, bins->feature_count);
        float own = estimate_bits(shortlist, &bins->features[feature]);
        size_t at = MIN(i, SHORTLIST_LENGTH);

        features[i] = features[at];
        for (; at > 0 && bits[at - 1] > own; at--) {
            bits[at] = bits[at - 1];
            features[at] = features[at - 1];
        }
        bits[at] = own;
        features[at] = feature;
    }
    return true;
}
