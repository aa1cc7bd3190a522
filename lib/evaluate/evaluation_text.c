/* An evaluation for reading in a terminal. */
#include "evaluate/evaluation_tables.h"
#include "text/grid.h"

/* Frees the table. */
static void write_table(FILE *out, GPtrArray *table)
{
    if (!table)
        return;

    OWNED(grid) grid = grid_new();

    for (guint i = 0; i < table->len; i++) {
        char **cell = table->pdata[i];

        for (grid_row(grid, *cell++); *cell; cell++)
            grid_cell(grid, "%s", *cell);
    }
    fputc('\n', out);
    grid_write(out, grid);
    g_ptr_array_unref(table);
}

static void write_confusion(FILE *out, const struct evaluation *evaluation,
                            const struct confusion *confusion)
{
    OWNED(grid) grid = grid_new();

    grid_row(grid, "actual \\ predicted");
    for (size_t label = 0; label < confusion->classes; label++)
        grid_cell(grid, "%s", evaluation->class_names[label]);
    for (size_t actual = 0; actual < confusion->classes; actual++) {
        grid_row(grid, evaluation->class_names[actual]);
        for (size_t predicted = 0; predicted < confusion->classes; predicted++)
            grid_cell(grid, "%.0f", confusion_at(confusion, actual, predicted));
    }
    fputc('\n', out);
    grid_write(out, grid);
}

static void write_verdict(FILE *out, const struct evaluation *evaluation,
                          const struct verdict *verdict)
{
    g_autoptr(GPtrArray) findings = evaluation_findings(evaluation, verdict);

    write_table(out, overall_table(verdict->scores));
    fputs(findings->len ? "\n" : "", out);
    for (guint i = 0; i < findings->len; i++)
        text_paragraph(out, "%s", (char *)findings->pdata[i]);
    write_table(out, class_table(evaluation, verdict->scores, false));
    write_confusion(out, evaluation, verdict->scores->confusion);
    write_table(out, unit_table(evaluation, verdict->scores));
}

void evaluation_write_text(FILE *out, const struct evaluation *evaluation)
{
    const GPtrArray *cautions = evaluation->protocol->cautions;
    g_autofree char *title = evaluation_describe(evaluation);
    g_autofree char *rows = evaluation_describe_rows(evaluation);

    text_paragraph(out, "%s", title);
    text_paragraph(out, "%s", rows);
    if (evaluation->synthetic)
        text_paragraph(out, "Caution: The data is synthetic, so these scores say nothing about "
                            "real people.");
    for (guint i = 0; cautions && i < cautions->len; i++)
        text_paragraph(out, "Caution: %s", (char *)cautions->pdata[i]);
    if (evaluation->count == 1) {
        write_verdict(out, evaluation, &evaluation->verdicts[0]);
        return;
    }
    write_table(out, comparison_table(evaluation));
    fputc('\n', out);
    text_paragraph(out, "%s", evaluation_comparison_caution);
}
