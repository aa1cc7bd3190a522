#include "learn/bins.h"

#include <math.h>

#include "base/parallel.h"
#include "learn/forest.h"

enum { FEATURES_PER_TASK = 16, FEW_ITEMS = 48, ROWS_WORTH_THREADS = 2000 };

struct item {
    uint32_t key, index;
};

struct binning {
    struct bins *bins;
    const struct dataset *data;
    struct subset rows;
};

static void insertion_sort(struct item *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        struct item item = items[i];
        size_t at = i;

        for (; at > 0 && items[at - 1].key > item.key; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

/* A stable radix sort. `items` has room for twice the count. */
static void sort_items(struct item *items, size_t count)
{
    if (count <= FEW_ITEMS) {
        insertion_sort(items, count);
        return;
    }

    uint32_t starts[4][256] = { 0 };

    for (size_t i = 0; i < count; i++)
        for (int byte = 0; byte < 4; byte++)
            starts[byte][items[i].key >> 8 * byte & 255]++;
    for (int byte = 0; byte < 4; byte++) {
        const struct item *from = items + byte % 2 * count;
        struct item *to = items + (1 - byte % 2) * count;

        for (uint32_t digit = 0, before = 0; digit < 256; digit++) {
            before += starts[byte][digit];
            starts[byte][digit] = before - starts[byte][digit];
        }
        for (size_t i = 0; i < count; i++)
            to[starts[byte][from[i].key >> 8 * byte & 255]++] = from[i];
    }
}

/* The share of the rows that lies below a bin. Bins narrow towards both ends, where a rare class
 * often shows. */
static double share_below(size_t bin)
{
    double even = (double)bin / MAX_BINS;

    return even * even * (3 - 2 * even);
}

static void bin_numeric(struct binned_feature *feature, const float *values, size_t rows,
                        struct item *items)
{
    size_t present = 0, distinct = 0, next_start = 0;

    for (size_t i = 0; i < rows; i++)
        items[i] = (struct item){ key_of(values[i]), (uint32_t)i };
    sort_items(items, rows);
    for (; present < rows && items[present].key != KEY_MISSING; present++)
        distinct += present == 0 || items[present].key != items[present - 1].key;
    for (size_t i = 0; i < present; i++) {
        bool is_new = i == 0 || items[i].key != items[i - 1].key;

        if (is_new && feature->count < MAX_BINS &&
            (i >= next_start || distinct <= MAX_BINS - feature->count)) {
            feature->lows[feature->count++] = values[items[i].index];
            next_start = (size_t)(share_below(feature->count) * (double)present);
        }
        distinct -= is_new;
        feature->highs[feature->count - 1] = values[items[i].index];
        feature->codes[items[i].index] = (uint8_t)(feature->count - 1);
    }
    for (size_t i = present; i < rows; i++)
        feature->codes[items[i].index] = (uint8_t)feature->count;
}

/* Values beyond the commonest count as missing. */
static void bin_nominal(struct binned_feature *feature, const float *values, size_t rows,
                        size_t value_count, struct item *items)
{
    uint8_t codes[DATASET_MAX_VALUES + 1];

    for (size_t value = 0; value <= value_count; value++)
        items[value] = (struct item){ UINT32_MAX, (uint32_t)value };
    for (size_t i = 0; i < rows; i++)
        items[isfinite(values[i]) ? (size_t)values[i] : value_count].key--;
    sort_items(items, value_count);
    while (feature->count < MIN(value_count, MAX_BINS) && items[feature->count].key < UINT32_MAX)
        feature->count++;
    memset(codes, (int)feature->count, value_count + 1);
    for (size_t bin = 0; bin < feature->count; bin++) {
        codes[items[bin].index] = (uint8_t)bin;
        feature->lows[bin] = feature->highs[bin] = (float)items[bin].index;
    }
    for (size_t i = 0; i < rows; i++)
        feature->codes[i] = codes[isfinite(values[i]) ? (size_t)values[i] : value_count];
}

static bool bin_some(void *context, size_t task)
{
    const struct binning *job = context;
    size_t first = task * FEATURES_PER_TASK, rows = job->rows.count, most = rows;
    size_t end = MIN(first + FEATURES_PER_TASK, job->data->feature_count);

    for (size_t i = first; i < end; i++)
        most = MAX(most, job->data->value_counts[i]);

    SCRATCH(scratch);
    float *buffer = pool_new(&scratch, float, rows);
    struct item *items = pool_new(&scratch, struct item, 2 * most);

    for (size_t i = first; i < end && !scratch.failed; i++) {
        struct binned_feature *feature = &job->bins->features[i];
        const float *values = dataset_column(job->data, i, job->rows, buffer);

        if (feature->nominal)
            bin_nominal(feature, values, rows, job->data->value_counts[i], items);
        else
            bin_numeric(feature, values, rows, items);
    }
    return !scratch.failed;
}

bool bins_make(struct bins *bins, const struct dataset *data, struct subset rows, size_t threads,
               struct pool *pool)
{
    size_t count = data->feature_count, most = MIN(rows.count, MAX_BINS);
    uint8_t *codes = pool_new(pool, uint8_t, count * rows.count);
    float *edges = pool_new(pool, float, 2 * count * most);
    struct binning job = { bins, data, rows };

    *bins = (struct bins){ rows.count, count, pool_new(pool, struct binned_feature, count) };
    if (pool->failed)
        return false;
    for (size_t i = 0; i < count; i++)
        bins->features[i] = (struct binned_feature){ .nominal = data->value_counts[i] > 0,
                                                     .codes = codes + i * rows.count,
                                                     .lows = edges + 2 * i * most,
                                                     .highs = edges + (2 * i + 1) * most };
    return parallel_for((count + FEATURES_PER_TASK - 1) / FEATURES_PER_TASK,
                        rows.count < ROWS_WORTH_THREADS ? 1 : threads, bin_some, &job);
}

float bins_between(const struct binned_feature *feature, size_t low, size_t high, double share)
{
    float below = feature->highs[low], above = feature->lows[high];
    float between = (float)(below + ((double)above - below) * share);

    return between >= below && between < above ? between : below;
}
