#include "evaluate/ranking.h"

#include <math.h>

#include "evaluate/correlation.h"
#include "evaluate/tasks.h"
#include "learn/discretize.h"

const char *const rank_measure_names[] = { "gain", "pearson", "spearman", "forest", NULL };

struct ranking {
    const struct dataset *data;
    const double *class_values;
    const uint8_t *classes;
    struct feature_rank *ranks;
};

static double x_log_x(double x)
{
    return x > 0 ? x * log2(x) : 0;
}

/* counts[state][class], where the last state is "missing". As in WEKA, those rows are shared among
 * the other states by their sizes. */
static double mutual_information(const double *counts, size_t states, size_t classes, double rows)
{
    const double *missing = counts + states * classes;
    double class_rows[DATASET_MAX_CLASSES] = { 0 }, known = rows, bits = x_log_x(rows);

    for (size_t label = 0; label < classes; label++)
        known -= missing[label];
    for (const double *own = counts; own < missing && known > 0; own += classes) {
        double size = 0;

        for (size_t label = 0; label < classes; label++)
            size += own[label];
        for (size_t label = 0; label < classes; label++) {
            double count = own[label] + missing[label] * size / known;

            bits += x_log_x(count);
            class_rows[label] += count;
        }
        bits -= x_log_x(size * rows / known);
    }
    for (size_t label = 0; label < classes; label++)
        bits -= x_log_x(class_rows[label]);
    return known == 0 ? NAN : bits < 1e-12 * rows ? 0 : bits / rows;
}

/* `one` has a single feature. */
static bool measure_gain(const struct dataset *one, const uint8_t *classes, double *gain)
{
    SCRATCH(scratch);
    struct bins bins;
    float cuts[MAX_BINS];
    size_t cut_count = 0, nominal = one->value_counts[0];

    if (!nominal &&
        !(bins_make(&bins, one, dataset_all(one), 1, &scratch) &&
          discretize(bins.features, classes, one->row_count, one->class_count, cuts, &cut_count)))
        return false;

    size_t states = nominal ? nominal : cut_count + 1;
    double *counts = pool_new(&scratch, double, (states + 1) * one->class_count);

    if (!counts)
        return false;
    for (size_t row = 0; row < one->row_count; row++) {
        float value = one->columns[0][row];
        size_t state = isnan(value) ? states : nominal ? (size_t)value : 0;

        for (size_t cut = 0; cut < cut_count; cut++)
            state += value > cuts[cut];
        counts[state * one->class_count + classes[row]]++;
    }
    *gain = mutual_information(counts, states, one->class_count, (double)one->row_count);
    return true;
}

static bool measure_feature(void *context, size_t feature, const struct fit_watcher *watcher,
                            GError **error)
{
    const struct ranking *ranking = context;
    struct dataset one = *ranking->data;
    double *measures = ranking->ranks[feature].measures;

    one.feature_count = 1;
    one.columns += feature;
    one.value_counts += feature;
    ranking->ranks[feature].feature = feature;

    struct correlations with_class =
        one.value_counts[0] > 2 ? (struct correlations){ NAN, NAN } /* the values have no order */
                                : correlate_with_class(&one, ranking->class_values);

    measures[RANK_PEARSON] = with_class.pearson;
    measures[RANK_SPEARMAN] = with_class.spearman;
    return measure_gain(&one, ranking->classes, &measures[RANK_GAIN]) ||
           fail(error, "there is not enough memory to rank the features");
}

struct feature_rank *rank_features(const struct dataset *data, const double *class_values,
                                   const struct learner_settings *forest,
                                   const struct fit_watcher *watcher, GError **error)
{
    g_autofree struct feature_rank *ranks = g_new(struct feature_rank, data->feature_count);
    g_autofree uint8_t *classes = g_new(uint8_t, data->row_count);
    struct ranking ranking = { data, class_values, classes, ranks };
    struct work_part alone = { watcher, 0, 0.2 }, together = { watcher, 0.2, 1 };
    struct fit_watcher parts[] = { work_part_watcher(&alone), work_part_watcher(&together) };

    for (size_t row = 0; row < data->row_count; row++)
        classes[row] = (uint8_t)data->classes[row];
    if (!tasks_run(data->feature_count, (size_t)forest->threads, measure_feature, &ranking,
                   &parts[0], error))
        return NULL;

    OWNED(classifier) trees = learner_fit(data, dataset_all(data), forest, &parts[1], error);

    if (!trees)
        return NULL;

    const float *importances = classifier_importances(trees);

    for (size_t feature = 0; feature < data->feature_count; feature++)
        ranks[feature].measures[RANK_FOREST] = importances ? importances[feature] : NAN;
    return g_steal_pointer(&ranks);
}

static int compare_ranks(const void *first, const void *second, void *by)
{
    const struct feature_rank *a = first, *b = second;

    for (size_t i = 0; i < RANK_MEASURE_COUNT; i++) {
        size_t measure = (*(enum rank_measure *)by + i) % RANK_MEASURE_COUNT;
        double a_size = fmax(fabs(a->measures[measure]), -1);
        double b_size = fmax(fabs(b->measures[measure]), -1);

        if (a_size != b_size)
            return a_size > b_size ? -1 : 1;
    }
    return 0;
}

void rank_sort(struct feature_rank *ranks, size_t count, enum rank_measure by)
{
    g_qsort_with_data(ranks, (int)count, sizeof *ranks, compare_ranks, &by);
}
