#include "learn/splitter.h"

#include "learn/shortlist.h"

enum { AHEAD = 8 };

struct splitter {
    const struct growth *growth;
    cuts_kernel *find_best_cut;
    struct shortlist *shortlist; /* or NULL */
    uint32_t *order;             /* of the features */
    struct division *finalists;  /* each feature's best */

    /* Of the node at hand, whose classes are numbered anew to skip those that it lacks. */
    const struct sample *samples, *class_ends[DATASET_MAX_CLASSES];
    size_t class_count;
    int32_t totals[DATASET_MAX_CLASSES], weight;
    float bits;

    /* Of the feature at hand. */
    int32_t *histograms; /* [class * CUTS_STRIDE + bin]; all 0 between features */
    int32_t *lefts;      /* [class * CUTS_STRIDE + place in `filled`] */
    uint8_t filled[MAX_BINS + 1];
    size_t filled_count; /* of the bins that have samples, apart from the missing one */
    bool has_missing;
};

struct splitter *splitter_new(const struct growth *growth, struct pool *pool)
{
    struct splitter *self = pool_new(pool, struct splitter, 1);
    size_t features = growth->bins->feature_count, cells = growth->fit->class_count * CUTS_STRIDE;

    if (!self)
        return NULL;
    self->growth = growth;
    self->find_best_cut = SIMD_CHOOSE(find_best_cut);
    self->shortlist = shortlist_new(growth, pool);
    self->order = first_numbers(pool, features);
    self->finalists = pool_new(pool, struct division, growth->plan.pruned ? features : 1);
    self->histograms = pool_new(pool, int32_t, cells);
    self->lefts = pool_new(pool, int32_t, cells);
    return self;
}

/* Gathers the low bits of 64 bytes that are 0 or 1. */
static uint64_t bits_of_flags(const uint8_t *flags)
{
    uint64_t bits = 0;

#pragma GCC unroll 8
    for (int i = 0; i < 64; i += 8) {
        uint64_t eight;

        memcpy(&eight, flags + i, sizeof eight);
        bits |= eight * UINT64_C(0x0102040810204080) >> 56 << i;
    }
    return bits;
}

/* Fills the histograms, and lists the bins in use: the work then follows the node's size. */
static void count_samples(struct splitter *self, const struct binned_feature *feature)
{
    const struct sample *sample = self->samples;
    const uint8_t *codes = feature->codes;
    uint8_t used[MAX_BINS + 1] = { 0 };
    size_t count = 0;

    for (size_t c = 0; c < self->class_count; c++) {
        int32_t *histogram = self->histograms + c * CUTS_STRIDE;
        const struct sample *end = self->class_ends[c];

        /* Reading ahead of the writes lets the processor overlap them. */
        for (; end - sample >= AHEAD; sample += AHEAD) {
            size_t bins[AHEAD];

#pragma GCC unroll 8
            for (int i = 0; i < AHEAD; i++)
                bins[i] = codes[sample[i].row];
#pragma GCC unroll 8
            for (int i = 0; i < AHEAD; i++) {
                histogram[bins[i]] += sample[i].weight;
                used[bins[i]] = 1;
            }
        }
        for (; sample < end; sample++) {
            size_t bin = codes[sample->row];

            histogram[bin] += sample->weight;
            used[bin] = 1;
        }
    }
    for (size_t first = 0; first <= feature->count; first += 64)
        for (uint64_t bits = bits_of_flags(used + first); bits; bits &= bits - 1)
            self->filled[count++] = (uint8_t)(first + (size_t)__builtin_ctzll(bits));
    self->has_missing = self->filled[count - 1] == feature->count;
    self->filled_count = count - self->has_missing;
}

/* Empties the histograms into `lefts`, as running sums unless the feature is nominal. */
static void sum_histograms(struct splitter *self, bool nominal)
{
    size_t count = self->filled_count + self->has_missing;

    for (size_t c = 0; c < self->class_count; c++) {
        int32_t *histogram = self->histograms + c * CUTS_STRIDE;
        int32_t *lefts = self->lefts + c * CUTS_STRIDE, sum = 0;

#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++) {
            size_t bin = self->filled[i];

            lefts[i] = sum += histogram[bin];
            histogram[bin] = 0;
        }
        for (size_t i = count - 1; nominal && i > 0; i--)
            lefts[i] -= lefts[i - 1];
    }
}

static void move_missing_left(struct splitter *self)
{
    for (size_t c = 0; c < self->class_count; c++) {
        int32_t *lefts = self->lefts + c * CUTS_STRIDE;
        int32_t missing = self->totals[c] - lefts[self->filled_count - 1];

        for (size_t i = 0; i < self->filled_count; i++)
            lefts[i] += missing;
    }
}

/* Draws a value evenly from the samples' range, and returns the cut that it makes. `share` tells
 * where it lies between the two bins. */
static size_t draw_cut(const struct splitter *self, const struct binned_feature *feature,
                       double *share)
{
    const uint8_t *filled = self->filled;
    size_t cut = 0, last = self->filled_count - 1;

    if (feature->nominal || last == 0)
        return random_below(self->growth->random, self->filled_count);

    double value = random_between(self->growth->random, feature->lows[filled[0]],
                                  feature->highs[filled[last]]);

    for (size_t left = last; left > 1; left -= left / 2)
        cut += feature->lows[filled[cut + left / 2]] <= value ? left / 2 : 0;
    *share = (value - feature->highs[filled[cut]]) /
             ((double)feature->lows[filled[cut + 1]] - feature->highs[filled[cut]]);
    return cut;
}

/* C4.5 asks more of a numeric cut in a large node. */
static int32_t least_weight(const struct splitter *self, bool nominal)
{
    const struct growth *growth = self->growth;
    double least = (double)growth->plan.min_leaf * growth->row_weight;

    if (growth->plan.pruned && !nominal)
        least = MAX(least, MIN(0.1 * self->weight / (double)growth->fit->class_count,
                               25.0 * growth->row_weight));
    return (int32_t)MIN(least, INT32_MAX);
}

/* Tries the cuts, and replaces `best` if one gains more. */
static void try_cuts(const struct splitter *self, uint32_t index, struct cuts cuts, double share,
                     bool missing_left, struct division *best)
{
    const struct binned_feature *feature = &self->growth->bins->features[index];
    struct best_cut found = self->find_best_cut(&cuts);
    size_t cut = found.index + (size_t)(cuts.lefts - self->lefts);
    float gain = self->bits - found.bits;
    int32_t left = 0;

    /* C4.5 charges for the bits that name a threshold. */
    if (found.allowed && self->growth->plan.pruned && !feature->nominal)
        gain -= log2f((float)found.allowed);
    if (!found.allowed || gain <= best->gain)
        return;
    for (size_t c = 0; c < self->class_count; c++)
        left += self->lefts[c * CUTS_STRIDE + cut];

    /* If none was seen here, a missing or unknown value goes with the greater weight. */
    bool left_is_heavier = !self->has_missing && left > self->weight - left;

    if (feature->nominal && self->filled_count == 2 && left_is_heavier) {
        cut = 1 - cut;
        left = self->weight - left;
    }
    *best = (struct division){
        .feature = index,
        .bin = self->filled[cut],
        .missing_left = !feature->nominal && (missing_left || left_is_heavier),
        .threshold = feature->nominal ? feature->lows[self->filled[cut]]
                     : cut + 1 == self->filled_count
                         ? G_MAXFLOAT
                         : bins_between(feature, self->filled[cut], self->filled[cut + 1], share),
        .left_weight = left,
        .gain = gain,
    };
}

/* False if the feature is the same in all the samples. */
static bool try_feature(struct splitter *self, uint32_t index, struct division *best)
{
    const struct growth *growth = self->growth;
    const struct binned_feature *feature = &growth->bins->features[index];
    double share = 0.5;

    count_samples(self, feature);
    sum_histograms(self, feature->nominal);
    if (self->filled_count + self->has_missing < 2)
        return false;

    struct cuts cuts = { .lefts = self->lefts,
                         .count = self->filled_count,
                         .totals = self->totals,
                         .class_count = self->class_count,
                         .least = least_weight(self, feature->nominal),
                         .scale = 1 / (float)growth->row_weight };

    if (growth->plan.random_cuts) {
        cuts.lefts += draw_cut(self, feature, &share);
        cuts.count = 1;
    }
    try_cuts(self, index, cuts, share, false, best);
    if (self->has_missing && !feature->nominal) {
        move_missing_left(self);
        try_cuts(self, index, cuts, share, true, best);
    }
    return true;
}

/* Features come in a random order, which also breaks ties. Even a gain of 0 is taken, because two
 * features may tell together what neither does alone. */
static bool choose_by_gain(struct splitter *self, const struct class_tally *tallies,
                           struct division *best)
{
    size_t count = self->growth->bins->feature_count, tries = self->growth->plan.tries;
    size_t listed = 0;

    if (self->shortlist && shortlist_draw(self->shortlist, self->samples, tallies, self->order))
        listed = tries = SHORTLIST_LENGTH;

    best->gain = -INFINITY;
    for (size_t i = 0; i < count && best->gain < self->bits; i++) {
        if (tries == 0 && best->gain > -INFINITY)
            break;
        if (i >= listed)
            draw_next(self->growth->random, self->order, i, count);
        if (try_feature(self, self->order[i], best))
            tries -= tries > 0;
    }
    return best->gain > -INFINITY;
}

/* C4.5's rule: the best gain ratio among the features of at least average gain. */
static bool choose_by_ratio(struct splitter *self, struct division *best)
{
    const float least_gain = 1e-5F * self->bits; /* less may be rounding */
    size_t count = 0;
    double total = 0, best_ratio = 0;

    for (uint32_t i = 0; i < self->growth->bins->feature_count; i++) {
        self->finalists[count].gain = least_gain;
        try_feature(self, i, &self->finalists[count]);
        if (self->finalists[count].gain > least_gain)
            total += self->finalists[count++].gain;
    }
    for (size_t i = 0; i < count; i++) {
        const struct division *division = &self->finalists[i];
        int32_t sides[] = { division->left_weight, self->weight - division->left_weight };

        if (division->gain < total / (double)count - least_gain)
            continue;

        double ratio = division->gain / bits_of(sides, 2, 1);

        if (ratio > best_ratio) {
            best_ratio = ratio;
            *best = *division;
        }
    }
    return best_ratio > 0;
}

bool splitter_divide(struct splitter *splitter, const struct sample *samples,
                     const struct class_tally *tallies, struct division *division)
{
    const struct growth *growth = splitter->growth;

    splitter->samples = samples;
    splitter->class_count = 0;
    splitter->weight = 0;
    for (size_t c = 0; c < growth->fit->class_count; c++) {
        splitter->class_ends[splitter->class_count] = samples += tallies[c].count;
        splitter->totals[splitter->class_count] = tallies[c].weight;
        splitter->class_count += tallies[c].count > 0;
        splitter->weight += tallies[c].weight;
    }
    if (splitter->class_count < 2 || splitter->weight / 2 < least_weight(splitter, true))
        return false;
    splitter->bits =
        (float)bits_of(splitter->totals, splitter->class_count, 1.0 / growth->row_weight);
    return growth->plan.pruned ? choose_by_ratio(splitter, division)
                               : choose_by_gain(splitter, tallies, division);
}
