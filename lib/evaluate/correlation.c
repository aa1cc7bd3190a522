#include "evaluate/correlation.h"

#include <glib.h>
#include <math.h>

#include "evaluate/ranks.h"

/* Of a feature's deviations from its mean. A function of the class needs no more than this. */
struct moments {
    size_t classes;
    double rows, squares;
    double class_rows[DATASET_MAX_CLASSES], sums[DATASET_MAX_CLASSES];
};

static void moments_add(struct moments *moments, size_t label, double deviation)
{
    moments->rows++;
    moments->squares += deviation * deviation;
    moments->class_rows[label]++;
    moments->sums[label] += deviation;
}

static double with_values(const struct moments *moments, const double *values)
{
    double mean = 0, squares = 0, products = 0;

    for (size_t label = 0; label < moments->classes; label++)
        mean += moments->class_rows[label] / moments->rows * values[label];
    for (size_t label = 0; label < moments->classes; label++) {
        squares += moments->class_rows[label] * pow(values[label] - mean, 2);
        products += moments->sums[label] * (values[label] - mean);
    }
    return squares > 0 ? products / sqrt(squares * moments->squares) : NAN;
}

static double with_each_class(const struct moments *moments)
{
    double sum = 0;

    for (size_t label = 0; label < moments->classes; label++) {
        double share = moments->class_rows[label] / moments->rows;

        if (share == 1)
            return NAN;
        if (share > 0)
            sum += share * fabs(moments->sums[label]) /
                   sqrt(moments->rows * share * (1 - share) * moments->squares);
    }
    return sum;
}

/* The mean rank of each class's rows, were they sorted by the class's value. */
static void rank_classes(const struct moments *moments, const double *values, double *ranks)
{
    for (size_t label = 0; label < moments->classes; label++) {
        ranks[label] = 0;
        for (size_t other = 0; other < moments->classes; other++)
            if (values[other] <= values[label])
                ranks[label] +=
                    moments->class_rows[other] / (values[other] < values[label] ? 1 : 2);
    }
}

struct correlations correlate_with_class(const struct dataset *data, const double *class_values)
{
    g_autofree float *values = g_new(float, data->row_count);
    g_autofree uint32_t *classes = g_new(uint32_t, data->row_count);
    struct moments plain = { .classes = data->class_count }, ranked = plain;
    double sum = 0, class_ranks[DATASET_MAX_CLASSES];
    size_t count = 0;

    for (size_t row = 0; row < data->row_count; row++)
        if (!isnan(data->columns[0][row])) {
            sum += values[count] = data->columns[0][row];
            classes[count++] = data->classes[row];
        }

    g_autofree uint32_t *order = sorting_order(values, count);

    for (size_t first = 0, end; first < count; first = end) {
        end = first + tie_length(values, order, first, count);
        for (size_t i = first; i < end; i++) {
            moments_add(&plain, classes[order[i]], values[order[i]] - sum / (double)count);
            moments_add(&ranked, classes[order[i]], ((double)(first + end) - (double)count) / 2);
        }
    }
    if (ranked.squares == 0)
        return (struct correlations){ NAN, NAN };
    if (!class_values)
        return (struct correlations){ with_each_class(&plain), with_each_class(&ranked) };
    rank_classes(&ranked, class_values, class_ranks);
    return (struct correlations){ with_values(&plain, class_values),
                                  with_values(&ranked, class_ranks) };
}
