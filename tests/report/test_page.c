#include <stdlib.h>

#include "base/attributes.h"
#include "report/chart.h"
#include "report/page.h"
#include "report/table.h"
#include "support/unit.h"

#define MARKUP "\"><script>'&\xff"

static char *page;
static size_t page_size;

static FILE *page_open(void)
{
    free(page);
    return open_memstream(&page, &page_size);
}

static void every_text_stays_text(void **state)
{
    FILE *out = page_open();
    const char *const names[] = { MARKUP, MARKUP, NULL };
    const double values[] = { 1, 3, 0, 0 };
    g_autoptr(GTree) facts = attributes_new();
    g_autoptr(GPtrArray) provenance = g_ptr_array_new();
    struct line line = { .name = MARKUP, .x = values, .y = values, .count = 2, .dots = true };
    struct axis axis = { .title = MARKUP };

    attributes_set(facts, "stage", MARKUP);
    attributes_set(facts, MARKUP, MARKUP);
    g_ptr_array_add(provenance, facts);
    page_begin(out, MARKUP, MARKUP);
    page_caveats(out, facts, MARKUP);
    page_heading(out, 2, MARKUP);
    page_paragraph(out, MARKUP);
    page_small_print(out, "%s", MARKUP);
    page_tile(out, MARKUP, MARKUP, MARKUP);
    page_fold_begin(out, MARKUP, true);
    table_begin(out, MARKUP, names);
    table_row(out, MARKUP);
    table_cell(out, MARKUP);
    table_heat(out, &(struct heat_table){ MARKUP, MARKUP, MARKUP, names, names, 2, 2, values, 0 });
    chart_lines(out, &(struct line_chart){ MARKUP, axis, axis, &line, 1, true });
    chart_bars(out, &(struct bar_chart){ MARKUP, axis, names, values, 2 });
    chart_timeline(out, &(struct timeline){ .title = MARKUP,
                                            .lanes = names,
                                            .lane_count = 2,
                                            .ticks = &(struct chart_tick){ 0, MARKUP },
                                            .tick_count = 1 });
    chart_timeline_legend(out, names);
    page_end(out, provenance);
    fclose(out);
    assert_null(strstr(page, "<script"));
    assert_null(strstr(page, "'&"));
    assert_null(strstr(page, "nan"));
    assert_true(g_utf8_validate(page, -1, NULL));
    assert_non_null(strstr(page, "&quot;&gt;&lt;script&gt;"));
    assert_non_null(strstr(page, ">3<small>75%</small>"));
}

static void bars_stand_on_a_round_axis_and_missing_is_not_zero(void **state)
{
    FILE *out = page_open();

    chart_bars(out, &(struct bar_chart){ .title = "",
                                         .names = (const char *[]){ "a", "b", "c" },
                                         .values = (double[]){ 37, NAN, 10 },
                                         .count = 3 });
    fclose(out);
    assert_non_null(strstr(page, ">40</text>"));
    assert_non_null(strstr(page, "height=\"92.50%\"><title>a: 37<"));
    assert_non_null(strstr(page, "class=\"hatched\" x=\"33.33%\""));
}

static void a_timeline_of_many_marks_stays_small(void **state)
{
    enum { COUNT = 100000 };
    FILE *out = page_open();
    g_autofree struct timeline_mark *marks = g_new(struct timeline_mark, COUNT);

    for (size_t i = 0; i < COUNT; i++)
        marks[i] = (struct timeline_mark){ 0.5 * i / COUNT, 0.5 * (i + 0.5) / COUNT, 0 };
    chart_timeline(out, &(struct timeline){ .title = "",
                                            .lanes = (const char *[]){ "flap" },
                                            .lane_count = 1,
                                            .marks = marks,
                                            .mark_count = COUNT });
    fclose(out);
    assert_non_null(strstr(page, " d=\"M0 340v1320H1001V340z\""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_text_stays_text),
        cmocka_unit_test(bars_stand_on_a_round_axis_and_missing_is_not_zero),
        cmocka_unit_test(a_timeline_of_many_marks_stays_small),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
