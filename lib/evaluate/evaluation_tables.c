#include "evaluate/evaluation_tables.h"

static GPtrArray *table_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
}

/* A row takes over the texts that are added to it. */
static GPtrArray *row_new(const char *name)
{
    GPtrArray *row = g_ptr_array_new();

    g_ptr_array_add(row, g_strdup(name));
    return row;
}

static void row_finish(GPtrArray *row, GPtrArray *table)
{
    g_ptr_array_add(row, NULL);
    g_ptr_array_add(table, g_ptr_array_free(row, FALSE));
}

static void add_heading(GPtrArray *row, const char *title, bool interval)
{
    g_ptr_array_add(row, g_strdup(title));
    if (interval)
        g_ptr_array_add(row, g_strdup("interval"));
}

static void add_estimate(GPtrArray *row, struct estimate estimate, bool interval)
{
    g_ptr_array_add(row, describe_score(estimate.value));
    if (interval)
        g_ptr_array_add(row, describe_interval(estimate));
}

GPtrArray *overall_table(const struct scores *scores)
{
    GPtrArray *table = table_new(), *row = row_new("");

    add_heading(row, "score", true);
    add_heading(row, "baseline", false);
    row_finish(row, table);
    for (enum measure measure = 0; measure < scores_measure_count(scores); measure++) {
        row = row_new(measure_names[measure].title);
        add_estimate(row, scores->measures[measure], true);
        g_ptr_array_add(row, describe_score(scores->baseline[measure]));
        row_finish(row, table);
    }
    return table;
}

GPtrArray *class_table(const struct evaluation *evaluation, const struct scores *scores,
                       bool all_intervals)
{
    GPtrArray *table = table_new(), *row = row_new("class");
    enum class_measure count = isnan(scores->auc) ? CLASS_AUC : CLASS_MEASURE_COUNT;
    enum class_measure first_interval = all_intervals ? 0 : CLASS_F1;

    add_heading(row, "rows", false);
    for (enum class_measure measure = 0; measure < count; measure++)
        add_heading(row, class_measure_names[measure].title, measure >= first_interval);
    row_finish(row, table);
    for (size_t label = 0; label < evaluation->class_count; label++) {
        row = row_new(evaluation->class_names[label]);
        g_ptr_array_add(row, g_strdup_printf("%.0f", scores->classes[label].rows));
        for (enum class_measure measure = 0; measure < count; measure++)
            add_estimate(row, scores->classes[label].measures[measure], measure >= first_interval);
        row_finish(row, table);
    }
    return table;
}

GPtrArray *comparison_table(const struct evaluation *evaluation)
{
    const struct scores *first = evaluation->verdicts[0].scores;
    enum measure count = scores_measure_count(first);
    GPtrArray *table = table_new(), *row = row_new("learner");

    for (enum measure measure = 0; measure < count; measure++)
        add_heading(row, measure_names[measure].title, measure == MEASURE_ACCURACY);
    add_heading(row, "AUC", false);
    if (evaluation->permutations)
        add_heading(row, "p", false);
    row_finish(row, table);
    for (size_t i = 0; i < evaluation->count; i++) {
        const struct verdict *verdict = &evaluation->verdicts[i];

        row = row_new(verdict->learner);
        for (enum measure measure = 0; measure < count; measure++)
            add_estimate(row, verdict->scores->measures[measure], measure == MEASURE_ACCURACY);
        g_ptr_array_add(row, describe_score(verdict->scores->auc));
        if (evaluation->permutations)
            g_ptr_array_add(row, g_strdup_printf("%.2g", verdict->p_value));
        row_finish(row, table);
    }
    row = row_new("baseline");
    for (enum measure measure = 0; measure < count; measure++)
        add_estimate(row, (struct estimate){ first->baseline[measure], NAN, NAN },
                     measure == MEASURE_ACCURACY);
    g_ptr_array_add(row, describe_score(0.5));
    if (evaluation->permutations)
        g_ptr_array_add(row, describe_score(NAN));
    row_finish(row, table);
    return table;
}

GPtrArray *unit_table(const struct evaluation *evaluation, const struct scores *scores)
{
    const struct units *units = evaluation->units;

    if (!units->names || units->labelled == units->labelled_rows)
        return NULL;

    GPtrArray *table = table_new(), *row = row_new(units_noun(units, false));

    add_heading(row, "rows", false);
    add_heading(row, "baseline", false);
    for (enum measure measure = 0; measure < scores_measure_count(scores); measure++)
        add_heading(row, measure_names[measure].title, false);
    row_finish(row, table);
    for (size_t unit = 0; unit < units->count; unit++) {
        const struct unit_scores *own = &scores->units[unit];

        if (own->rows == 0)
            continue;
        row = row_new(units->names[unit]);
        g_ptr_array_add(row, g_strdup_printf("%.0f", own->rows));
        g_ptr_array_add(row, describe_score(own->baseline));
        for (enum measure measure = 0; measure < scores_measure_count(scores); measure++)
            g_ptr_array_add(row, describe_score(own->measures[measure]));
        row_finish(row, table);
    }
    return table;
}
