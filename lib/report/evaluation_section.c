#include "report/evaluation_section.h"

#include "evaluate/evaluation_tables.h"
#include "report/chart.h"
#include "report/page.h"
#include "report/plot.h"
#include "report/table.h"

/* Frees the table. */
static void write_table(FILE *out, const char *caption, GPtrArray *table)
{
    if (!table)
        return;
    table_begin(out, caption, table->pdata[0]);
    for (guint i = 1; i < table->len; i++) {
        char **cell = table->pdata[i];

        for (table_row(out, *cell++); *cell; cell++)
            table_cell(out, "%s", *cell);
    }
    table_end(out);
    g_ptr_array_unref(table);
}

static void write_tiles(FILE *out, const struct scores *scores)
{
    page_row_begin(out);
    for (enum measure measure = 0; measure < scores_measure_count(scores); measure++) {
        g_autofree char *value = describe_score(scores->measures[measure].value);
        g_autofree char *interval = describe_interval(scores->measures[measure]);
        g_autofree char *baseline = describe_score(scores->baseline[measure]);
        g_autofree char *note = g_strdup_printf("%s; baseline %s", interval, baseline);

        page_tile(out, measure_names[measure].title, note, "%s", value);
    }
    page_row_end(out);
}

/* A chart holds as many curves as can be told apart. */
static void write_curves(FILE *out, const struct evaluation *evaluation,
                         const struct scores *scores)
{
    static const double diagonal[] = { 0, 1 };

    for (size_t label = 0; label < evaluation->class_count;) {
        struct line lines[PLOT_SERIES + 1] = {
            { .name = "chance", .x = diagonal, .y = diagonal, .count = 2, .reference = true },
        };
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

        for (; label < evaluation->class_count && names->len < PLOT_SERIES; label++) {
            const struct roc *roc = &scores->classes[label].roc;

            if (roc->count == 0)
                continue;

            char *name =
                g_strdup_printf("%s (AUC %.2f)", evaluation->class_names[label], roc->area.value);

            g_ptr_array_add(names, name);
            lines[names->len] = (struct line){
                .name = name, .x = roc->false_rate, .y = roc->true_rate, .count = roc->count
            };
        }
        if (names->len > 0)
            chart_lines(out, &(struct line_chart){
                                 .title = "ROC curves, each class against the rest",
                                 .x = { "false positive rate", 0, 1 },
                                 .y = { "true positive rate", 0, 1 },
                                 .lines = lines,
                                 .count = names->len + 1,
                                 .square = true,
                             });
    }
}

static void write_verdict(FILE *out, const struct evaluation *evaluation,
                          const struct verdict *verdict)
{
    const struct scores *scores = verdict->scores;
    const char *const *names = (const char *const *)evaluation->class_names;
    g_autoptr(GPtrArray) findings = evaluation_findings(evaluation, verdict);
    g_autofree char *by_unit = g_strdup_printf("By %s", units_noun(evaluation->units, false));
    bool side_by_side = evaluation->class_count <= PLOT_SERIES;

    write_tiles(out, scores);
    for (guint i = 0; i < findings->len; i++)
        page_paragraph(out, "%s", (char *)findings->pdata[i]);
    if (side_by_side)
        page_row_begin(out);
    table_heat(out, &(struct heat_table){
                        .caption = "Confusion matrix",
                        .row_title = "actual",
                        .column_title = "predicted",
                        .row_names = names,
                        .column_names = names,
                        .rows = evaluation->class_count,
                        .columns = evaluation->class_count,
                        .values = scores->confusion->counts,
                    });
    if (!side_by_side)
        page_row_begin(out);
    write_curves(out, evaluation, scores);
    page_row_end(out);
    write_table(out, "By class", class_table(evaluation, scores, true));
    write_table(out, by_unit, unit_table(evaluation, scores));
}

/* A timeline's lanes serve as well for a scale from 0 to 1. */
static void write_intervals(FILE *out, const struct evaluation *evaluation)
{
    static const struct chart_tick ticks[] = { { 0, "0" },     { 0.2, "0.2" }, { 0.4, "0.4" },
                                               { 0.6, "0.6" }, { 0.8, "0.8" }, { 1, "1" } };
    const char *lanes[LEARNER_AUTO + 1];
    struct timeline_mark marks[LEARNER_AUTO + 1];
    double baseline = evaluation->verdicts[0].scores->baseline[MEASURE_ACCURACY];
    struct timeline_mark ground = { 0, baseline, GROUND_HATCHED };

    for (size_t i = 0; i < evaluation->count; i++) {
        struct estimate accuracy = evaluation->verdicts[i].scores->measures[MEASURE_ACCURACY];

        lanes[i] = evaluation->verdicts[i].learner;
        marks[i] = (struct timeline_mark){ fmin(accuracy.low, accuracy.value),
                                           fmax(accuracy.high, accuracy.value), i };
    }
    chart_timeline(out, &(struct timeline){
                            .title = "The 95% interval of accuracy",
                            .lanes = lanes,
                            .lane_count = evaluation->count,
                            .marks = marks,
                            .mark_count = evaluation->count,
                            .ground = &ground,
                            .ground_count = 1,
                            .ticks = ticks,
                            .tick_count = G_N_ELEMENTS(ticks),
                        });
    chart_timeline_legend(
        out, (const char *[GROUND_COUNT]){ [GROUND_HATCHED] = "no better than the baseline" });
}

static void write_comparison(FILE *out, const struct evaluation *evaluation)
{
    write_table(out, "Learners side by side", comparison_table(evaluation));
    write_intervals(out, evaluation);
    page_paragraph(out, "%s", evaluation_comparison_caution);
    for (size_t i = 0; i < evaluation->count; i++) {
        page_fold_begin(out, evaluation->verdicts[i].learner, i == 0);
        write_verdict(out, evaluation, &evaluation->verdicts[i]);
        page_fold_end(out);
    }
}

static void write_glossary(FILE *out, const struct evaluation *evaluation)
{
    page_small_print(out, "Accuracy is the share of rows that got their class. Precision is the "
                          "share of a class's predictions that were right, and recall the share "
                          "of its rows that were found. F1 combines the two, and macro F1 is its "
                          "mean over the classes. Kappa is 0 for chance and 1 for full agreement. "
                          "AUC is 0.5 for chance and 1 for a class that is told apart perfectly.");
    if (evaluation->background != NO_BACKGROUND)
        page_small_print(out, "Any F1 sets all other classes together against '%s'.",
                         evaluation->class_names[evaluation->background]);
}

void report_evaluation(FILE *out, const struct evaluation *evaluation)
{
    const GPtrArray *cautions = evaluation->protocol->cautions;
    g_autofree char *title = evaluation_describe(evaluation);
    g_autofree char *rows = evaluation_describe_rows(evaluation);

    page_heading(out, 2, "Predictions against labels");
    page_paragraph(out, "%s %s", title, rows);
    for (guint i = 0; cautions && i < cautions->len; i++)
        page_notice(out, "Caution", cautions->pdata[i]);
    if (evaluation->count == 1)
        write_verdict(out, evaluation, &evaluation->verdicts[0]);
    else
        write_comparison(out, evaluation);
    write_glossary(out, evaluation);
}
