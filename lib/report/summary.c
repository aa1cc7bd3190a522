/* One participant's totals. */
#include <string.h>

#include "base/order.h"
#include "report/page.h"
#include "report/participant.h"
#include "report/rates.h"
#include "report/table.h"
#include "text/duration.h"

static const struct wording {
    const char *reason, *words;
} wordings[] = {
    { GAP_NOT_WORN, "sensor not worn" },
    { GAP_SENSOR_HOLE, "no readings from the sensor" },
    { GAP_DROPPED, "readings lost on the way" },
};

static int compare_lengths(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

GArray *episode_lengths(const GPtrArray *days)
{
    GArray *lengths = g_array_new(FALSE, FALSE, sizeof(int64_t));

    for (guint i = 0; i < days->len; i++) {
        const GArray *episodes = ((const struct diary_day *)days->pdata[i])->episodes;

        for (guint j = 0; j < episodes->len; j++)
            g_array_append_val(lengths, g_array_index(episodes, struct diary_episode, j).length);
    }
    g_array_sort(lengths, compare_lengths);
    return lengths;
}

static void duration_tile(FILE *out, const char *label, const char *note, int64_t duration)
{
    g_autofree char *text = duration_describe(duration);

    page_tile(out, label, note, "%s", text);
}

static void length_tile(FILE *out, const GPtrArray *days)
{
    g_autoptr(GArray) lengths = episode_lengths(days);
    const int64_t *sorted = (const void *)lengths->data;
    guint count = lengths->len;

    if (count == 0)
        return;

    g_autofree char *longest = duration_describe(sorted[count - 1]);
    g_autofree char *note = g_strconcat("the longest: ", longest, NULL);

    duration_tile(out, "Median length", note, sorted[(count - 1) / 2] / 2 + sorted[count / 2] / 2);
}

static void write_tiles(FILE *out, const GPtrArray *days, struct totals total, int64_t unobserved)
{
    g_autofree char *recorded = duration_describe(total.observed + unobserved);
    g_autofree char *share = g_strdup_printf("of %s recorded", recorded);
    g_autofree char *episodes =
        g_strdup_printf("%.1f per observed hour", totals_episodes_per_hour(total));
    g_autofree char *minutes =
        g_strdup_printf("%.1f min per observed hour", totals_minutes_per_hour(total));

    page_row_begin(out);
    duration_tile(out, "Time observed", share, total.observed);
    if (total.observed > 0) {
        page_tile(out, "Episodes", episodes, "%zu", total.episodes);
        duration_tile(out, "Time in episodes", minutes, total.in_episodes);
        length_tile(out, days);
    }
    page_row_end(out);
}

static void write_classes(FILE *out, const struct participant *participant, struct totals total)
{
    size_t counted = 0;

    table_begin(out, NULL, (const char *[]){ "Kind", RATES_COUNT_HEADINGS, NULL });
    for (guint i = 0; i < participant->classes->len; i++) {
        struct totals totals = totals_of_days(participant->days, i);

        table_row(out, participant->classes->pdata[i]);
        rates_count_cells(out, totals);
        counted += totals.episodes;
    }
    table_total_row(out, "Any kind");
    rates_count_cells(out, total);
    table_end(out);
    if (counted > total.episodes)
        page_small_print(out, "An episode that mixes kinds counts under each of them, and once "
                              "under “Any kind”.");
}

/* Adds each reason's time to a tree of int64_t, and returns the sum. */
static int64_t sum_gaps(const GPtrArray *days, GTree *by_reason)
{
    int64_t sum = 0;

    for (guint i = 0; i < days->len; i++) {
        const GArray *gaps = ((const struct diary_day *)days->pdata[i])->gaps;

        for (guint j = 0; j < gaps->len; j++) {
            const struct diary_gap *gap = &g_array_index(gaps, struct diary_gap, j);
            int64_t *time = g_tree_lookup(by_reason, gap->reason);

            if (!time) {
                time = g_new0(int64_t, 1);
                g_tree_insert(by_reason, (char *)gap->reason, time);
            }
            *time += gap->period.end - gap->period.start;
            sum += gap->period.end - gap->period.start;
        }
    }
    return sum;
}

static gboolean list_reason(void *reason, void *time, void *list)
{
    g_autofree char *length = duration_describe(*(const int64_t *)time);
    const char *words = reason;

    for (size_t i = 0; i < G_N_ELEMENTS(wordings); i++)
        if (strcmp(wordings[i].reason, reason) == 0)
            words = wordings[i].words;
    g_string_append_printf(list, "%s%s (%s)", ((GString *)list)->len ? ", " : "", length, words);
    return FALSE;
}

static bool recordings_overlap(const GPtrArray *days)
{
    for (guint i = 0; i < days->len; i++)
        for (guint j = 0; j < i; j++) {
            const struct diary_day *a = days->pdata[i], *b = days->pdata[j];

            if (period_overlap(a->recorded, b->recorded) > MINUTE &&
                a->segment->clock != CLOCK_KIND_RELATIVE)
                return true;
        }
    return false;
}

static void write_clock_notes(FILE *out, const GPtrArray *days)
{
    size_t jumps = 0;

    for (guint i = 0; i < days->len; i++)
        jumps += ((const struct diary_day *)days->pdata[i])->clock_jumps;
    if (jumps > 0)
        page_small_print(out,
                         "The recording's clock jumped %zu time%s. That adds nothing to the time "
                         "observed, but times of day may be off, or occur twice.",
                         jumps, jumps == 1 ? "" : "s");
    if (recordings_overlap(days))
        page_paragraph(out, "Some recordings cover the same time, which is counted once for each.");
}

void participant_summary(FILE *out, const struct participant *participant)
{
    g_autoptr(GTree) by_reason = g_tree_new_full(order_text_keys, NULL, NULL, g_free);
    g_autoptr(GString) reasons = g_string_new(NULL);
    struct totals total = totals_of_days(participant->days, ANY_CLASS);

    write_tiles(out, participant->days, total, sum_gaps(participant->days, by_reason));
    if (total.observed > 0)
        write_classes(out, participant, total);
    g_tree_foreach(by_reason, list_reason, reasons);
    if (reasons->len > 0)
        page_paragraph(out, "Not observed, and left out of every figure: %s.", reasons->str);
    write_clock_notes(out, participant->days);
}
