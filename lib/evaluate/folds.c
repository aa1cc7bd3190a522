#include "evaluate/folds.h"

#include "evaluate/buckets.h"
#include "evaluate/permutation.h"

struct partition *partition_new(size_t rows, size_t repeats, GError **error)
{
    if (rows * repeats > PARTITION_MAX_CELLS) {
        error_set(error, ERROR_DATA, "%zu repeats of %zu rows are more than %d; use fewer repeats",
                  repeats, rows, PARTITION_MAX_CELLS);
        return NULL;
    }

    struct partition *partition = g_new(struct partition, 1);

    *partition = (struct partition){ rows, repeats, g_new0(size_t, repeats),
                                     g_new0(uint32_t, rows * repeats + 1) };
    return partition;
}

void partition_free(struct partition *partition)
{
    if (!partition)
        return;
    g_free(partition->folds);
    g_free(partition->fold_of);
    g_free(partition);
}

struct deal {
    size_t folds;
    double *weights; /* of one row of each class: 1 / its rows squared */
    double *held;    /* [class][fold]: the weighted rows so far */
    size_t *sizes;
};

/* The fold where these rows add least to the sum of squared class shares; then the smallest. */
static size_t best_fold(const struct deal *deal, const uint32_t *labels, size_t count)
{
    size_t best = 0;
    double least = INFINITY;

    for (size_t fold = 0; fold < deal->folds; fold++) {
        double cost = 0;

        for (size_t i = 0; i < count; i++)
            cost += deal->held[labels[i] * deal->folds + fold];
        if (cost < least || (cost == least && deal->sizes[fold] < deal->sizes[best])) {
            least = cost;
            best = fold;
        }
    }
    return best;
}

static size_t place(struct deal *deal, const uint32_t *labels, size_t count)
{
    size_t fold = best_fold(deal, labels, count);

    for (size_t i = 0; i < count; i++)
        deal->held[labels[i] * deal->folds + fold] += deal->weights[labels[i]];
    deal->sizes[fold] += count;
    return fold;
}

static struct buckets *rows_by_unit(const struct split_rules *rules, struct subset rows)
{
    g_autofree uint32_t *keys = g_new(uint32_t, rows.count);

    for (uint32_t i = 0; i < rows.count; i++)
        keys[i] = rules->shuffled ? i : rules->units->of_row[subset_row(rows, i)];

    struct buckets *by_unit =
        buckets_new(keys, rows.count, rules->shuffled ? rows.count : rules->units->count);

    for (size_t i = 0; i < rows.count; i++)
        by_unit->items[i] = (uint32_t)subset_row(rows, by_unit->items[i]);
    return by_unit;
}

static size_t labels_of(const struct dataset *data, const struct buckets *by_unit, size_t unit,
                        uint32_t *labels)
{
    size_t count = 0;

    for (size_t i = 0; i < buckets_size(by_unit, unit); i++) {
        labels[count] = data->classes[buckets_at(by_unit, unit)[i]];
        count += labels[count] != NO_CLASS;
    }
    return count;
}

size_t folds_deal(const struct split_rules *rules, const struct dataset *data, struct subset rows,
                  size_t folds, struct random *random, uint32_t *fold_of)
{
    OWNED(buckets) by_unit = rows_by_unit(rules, rows);
    g_autofree uint32_t *order = random_order(by_unit->count, random);
    g_autofree uint32_t *labels = g_new(uint32_t, rows.count);
    g_autofree double *weights = g_new0(double, data->class_count);
    size_t labelled = 0, dealt = 0;

    for (size_t unit = 0; unit < by_unit->count; unit++) {
        size_t count = labels_of(data, by_unit, unit, labels);

        labelled += count > 0;
        for (size_t i = 0; i < count; i++)
            weights[labels[i]]++;
    }
    for (size_t label = 0; label < data->class_count; label++)
        weights[label] = pow(fmax(weights[label], 1), -2);

    bool one_each = folds >= labelled;
    size_t kept = one_each ? 1 : folds;
    g_autofree double *held = g_new0(double, data->class_count *kept);
    g_autofree size_t *sizes = g_new0(size_t, kept);
    struct deal deal = { kept, weights, held, sizes };

    for (size_t i = 0; i < by_unit->count; i++) {
        size_t unit = one_each ? i : order[i], count = labels_of(data, by_unit, unit, labels);
        size_t fold = count == 0 ? 0 : one_each ? dealt++ : place(&deal, labels, count);

        for (size_t j = 0; j < buckets_size(by_unit, unit); j++)
            fold_of[buckets_at(by_unit, unit)[j]] = (uint32_t)fold;
    }
    return MIN(folds, labelled);
}

enum role { UNUSED, TRAIN, TEST };

/* Walks through time, forwards or backwards, dropping the training rows just after test rows. */
static void clear_margin(const struct split_rules *rules, uint8_t *roles, bool backwards)
{
    const struct units *units = rules->units;
    uint32_t recording = NO_WORD;
    double reach = -INFINITY;

    for (size_t i = 0; i < units->rows; i++) {
        uint32_t row = units->chronological[backwards ? units->rows - 1 - i : i];
        const struct origin *origin = roster_at(units->roster, row);
        double near = backwards ? -origin->end : origin->start;
        double far = backwards ? -origin->start : origin->end;

        if (origin->keys[ORIGIN_RECORDING] != recording)
            reach = -INFINITY;
        recording = origin->keys[ORIGIN_RECORDING];
        if (roles[row] == TEST)
            reach = fmax(reach, far + rules->margin);
        else if (near < reach)
            roles[row] = UNUSED;
    }
}

struct fold *folds_divide(const struct split_rules *rules, const struct dataset *data,
                          struct subset rows, const uint32_t *fold_of, uint32_t fold)
{
    struct fold *division = g_malloc(sizeof *division + rows.count * sizeof(uint32_t));
    g_autofree uint8_t *roles = g_new0(uint8_t, data->row_count);
    uint32_t *next = division->rows;

    for (size_t i = 0; i < rows.count; i++) {
        size_t row = subset_row(rows, i);

        roles[row] = fold_of[row] == fold ? TEST : data->classes[row] != NO_CLASS ? TRAIN : UNUSED;
    }
    if (rules->units->kind == UNIT_STRETCH && !rules->shuffled) {
        clear_margin(rules, roles, false);
        clear_margin(rules, roles, true);
    }
    for (enum role role = TRAIN; role <= TEST; role++) {
        uint32_t *first = next;

        for (uint32_t row = 0; row < data->row_count; row++)
            if (roles[row] == role)
                *next++ = row;
        *(role == TRAIN ? &division->train : &division->test) =
            (struct subset){ .rows = first, .count = (size_t)(next - first) };
    }
    return division;
}
