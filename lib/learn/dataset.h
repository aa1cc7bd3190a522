/* Rows to learn from or to classify, stored by feature. A dataset only points at its arrays, so a
 * copy of the struct with other `classes` or fewer `columns` is a new dataset at no cost. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DATASET_MAX_FEATURES 65536
#define DATASET_MAX_CLASSES 256
#define DATASET_MAX_VALUES 4096 /* of one nominal feature */
#define DATASET_MAX_ROWS 10000000

struct dataset {
    size_t row_count, feature_count;

    /* columns[feature][row]. A value that is not finite is missing. */
    const float *const *columns;

    /* 0 for a numeric feature. A nominal one holds whole numbers below its count. */
    const uint32_t *value_counts;

    /* Needed only for fitting. A class need not have any rows. */
    size_t class_count;
    const uint32_t *classes;

    /* Whose each row is, or NULL. Learners ignore it. */
    size_t group_count;
    const uint32_t *groups;
};

/* Whether some feature of the row is not missing. */
static inline bool dataset_has_values(const struct dataset *data, size_t row)
{
    for (size_t i = 0; i < data->feature_count; i++)
        if (isfinite(data->columns[i][row]))
            return true;
    return false;
}

/* Some rows of a dataset: those listed, or else `count` rows from `first` on. */
struct subset {
    const uint32_t *rows;
    size_t count, first;
};

static inline struct subset dataset_all(const struct dataset *data)
{
    return (struct subset){ .count = data->row_count };
}

static inline size_t subset_row(struct subset subset, size_t index)
{
    return subset.rows ? subset.rows[index] : subset.first + index;
}

static inline struct subset subset_slice(struct subset subset, size_t from, size_t count)
{
    return (struct subset){ subset.rows ? subset.rows + from : NULL, count, subset.first + from };
}

/* One feature's values in the subset's order: in place if they lie so, and else in `buffer`. */
static inline const float *dataset_column(const struct dataset *data, size_t feature,
                                          struct subset subset, float *buffer)
{
    if (!subset.rows)
        return data->columns[feature] + subset.first;
    for (size_t i = 0; i < subset.count; i++)
        buffer[i] = data->columns[feature][subset.rows[i]];
    return buffer;
}
