#include "report/episodes.h"

#include <string.h>

#include "episode/input.h"
#include "report/day.h"
#include "report/page.h"
#include "report/participant.h"
#include "report/rates.h"
#include "report/table.h"

enum { MAX_LISTED_EPISODES = 20000 };

static const struct meaning {
    const char *class, *words;
} meanings[] = {
    { "flap", "hand flapping" },
    { "rock", "body rocking" },
    { "flap-rock", "flapping and rocking at once" },
};

static const char *subject_of(const GPtrArray *days, guint index)
{
    return ((const struct diary_day *)days->pdata[index])->segment->subject;
}

/* Each participant's days, in the order that the participants first appear. */
static GPtrArray *group_days(const GPtrArray *days)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_subject = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < days->len; i++) {
        const char *subject = subject_of(days, i) ? subject_of(days, i) : "";
        GPtrArray *group = g_hash_table_lookup(by_subject, subject);

        if (!group) {
            group = g_ptr_array_new();
            g_ptr_array_add(groups, group);
            g_hash_table_insert(by_subject, (char *)subject, group);
        }
        g_ptr_array_add(group, days->pdata[i]);
    }
    return groups;
}

static char *name_participant(const GPtrArray *days)
{
    return g_strconcat("Participant ", subject_of(days, 0) ? subject_of(days, 0) : "not named",
                       NULL);
}

static void append_fact(GString *facts, const char *prefix, const char *fact)
{
    if (fact)
        g_string_append_printf(facts, "%s%s%s", facts->len ? " · " : "", prefix, fact);
}

static void append_dates(GString *facts, const GPtrArray *days)
{
    const struct diary_day *first = NULL, *last = NULL;

    for (guint i = 0; i < days->len; i++) {
        const struct diary_day *day = days->pdata[i];

        if (day->segment->clock != CLOCK_KIND_RELATIVE) {
            first = first && first->recorded.start <= day->recorded.start ? first : day;
            last = last && last->recorded.end >= day->recorded.end ? last : day;
        }
    }
    if (!first)
        return;

    bool one = first->date == last->date;
    g_autofree char *date = day_date(first, one ? "%A %-d %B %Y" : "%-d %B %Y");
    g_autofree char *start = day_time(first, first->recorded.start, false);
    g_autofree char *end =
        one ? day_time(last, last->recorded.end, false) : day_date(last, "%-d %B %Y");

    append_fact(facts, "", date);
    g_string_append_printf(facts, "%s%s to %s", one ? ", " : "", one ? start : "", end);
}

void episode_report_begin(FILE *out, const struct episode_report *report, const GPtrArray *days,
                          const char *failure)
{
    g_autoptr(GPtrArray) groups = group_days(days);
    g_autoptr(GString) facts = g_string_new(NULL);

    if (groups->len > 1)
        g_string_printf(facts, "%u participants", groups->len);
    else if (groups->len == 1)
        append_fact(facts, "Participant ", subject_of(days, 0));
    if (days->len == 1)
        append_fact(facts, "visit ", ((const struct diary_day *)days->pdata[0])->segment->visit);
    append_dates(facts, days);
    page_begin(out, report->title, facts->len ? facts->str : NULL);
    page_caveats(out, report->attributes, failure);
}

static char *list_classes(const GPtrArray *classes)
{
    GString *list = g_string_new(classes->len ? NULL : "the behaviour of interest");

    for (guint i = 0; i < classes->len; i++) {
        const char *name = classes->pdata[i];

        g_string_append(list, i == 0 ? "" : i + 1 < classes->len ? ", " : " and ");
        g_string_append_printf(list, "“%s”", name);
        for (size_t j = 0; j < G_N_ELEMENTS(meanings); j++)
            if (strcmp(meanings[j].class, name) == 0)
                g_string_append_printf(list, " (%s)", meanings[j].words);
    }
    return g_string_free(list, FALSE);
}

static char *describe_clocks(const GPtrArray *days)
{
    g_autofree char *first = NULL;

    for (guint i = 0; i < days->len; i++) {
        g_autofree char *clock =
            segment_describe_clock(((const struct diary_day *)days->pdata[i])->segment);

        if (first && strcmp(first, clock) != 0)
            return g_strdup("each recording's own time");
        if (!first)
            first = g_steal_pointer(&clock);
    }
    return g_steal_pointer(&first);
}

static char *describe_rules(GTree *attributes)
{
    GString *text = g_string_new(NULL);
    double merge_gap = attributes_get_real(attributes, "merge_gap");
    double min_length = attributes_get_real(attributes, "min_length");

    if (merge_gap > 0)
        g_string_append_printf(text, " A pause of up to %g s does not end an episode.", merge_gap);
    if (min_length > 0)
        g_string_append_printf(text, " Anything shorter than %g s is not counted.", min_length);
    return g_string_free(text, FALSE);
}

static void write_introduction(FILE *out, const struct episode_report *report,
                               const GPtrArray *days)
{
    bool by_sensor = attributes_get(report->header->attributes, "gravity");
    g_autofree char *classes = list_classes(report->classes);
    g_autofree char *clock = describe_clocks(days);
    g_autofree char *rules = describe_rules(report->attributes);
    g_autofree char *method =
        !episodes_are_predicted(report->attributes)
            ? g_strdup("They come from the recording's own labels, not from a model.")
            : g_strdup_printf("A computer model found them in %s; it will have missed some, and "
                              "marked some that did not happen.",
                              by_sensor ? "the readings of a worn motion sensor" : "the recording");

    page_paragraph(out, "This page counts episodes, or unbroken stretches, of %s. %s", classes,
                   method);
    page_small_print(out, "Rates are per hour really observed. Times are given as %s.%s", clock,
                     rules);
}

static void write_overview(FILE *out, const GPtrArray *groups)
{
    table_begin(out, NULL, (const char *[]){ "Participant", RATES_HEADINGS, NULL });
    for (guint i = 0; i < groups->len; i++) {
        const char *subject = subject_of(groups->pdata[i], 0);

        table_row(out, subject ? subject : "not named");
        rates_cells(out, totals_of_days(groups->pdata[i], ANY_CLASS));
    }
    table_end(out);
}

void episode_report_write(FILE *out, const struct episode_report *report, const GPtrArray *days)
{
    g_autoptr(GPtrArray) groups = group_days(days);
    g_autoptr(GArray) lengths = episode_lengths(days);
    struct participant participant = { .classes = report->classes,
                                       .alone = groups->len == 1,
                                       .level = groups->len == 1 ? 2 : 3 };

    if (days->len == 0) {
        page_paragraph(out, "No time was observed.");
        return;
    }
    if (lengths->len > MAX_LISTED_EPISODES)
        participant.too_short =
            g_array_index(lengths, int64_t, lengths->len - MAX_LISTED_EPISODES - 1);
    write_introduction(out, report, days);
    if (!participant.alone)
        write_overview(out, groups);
    for (guint i = 0; i < groups->len; i++) {
        g_autofree char *name = name_participant(groups->pdata[i]);

        participant.days = groups->pdata[i];
        if (!participant.alone)
            page_chapter(out, name);
        participant_summary(out, &participant);
        participant_details(out, &participant);
    }
}
