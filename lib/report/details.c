/* One participant's time, from days down to episodes. */
#include "report/chart.h"
#include "report/day.h"
#include "report/page.h"
#include "report/participant.h"
#include "report/rates.h"
#include "report/table.h"
#include "text/duration.h"

/* A single long day is drawn in strips, so that its episodes can be told apart. */
#define STRIP_HOURS 6

/* Beyond these, tables are folded away, which also keeps them off the paper. */
enum { MAX_OPEN_DAYS = 3, MAX_OPEN_EPISODES = 150 };

enum { HOURS = 24 };

static const struct diary_day *day_of(const struct participant *participant, guint index)
{
    return participant->days->pdata[index];
}

static bool several_recordings(const struct participant *participant)
{
    return day_of(participant, 0)->recording !=
           day_of(participant, participant->days->len - 1)->recording;
}

/* The date, and which recording it is of where there are several. */
static char *name_day(const struct participant *participant, const struct diary_day *day)
{
    const struct segment *segment = day->segment;
    g_autofree char *date = day_date(day, "%a %-d %b %Y");
    g_autofree char *start = day_time(day, day->recorded.start, false);

    if (!several_recordings(participant))
        return g_steal_pointer(&date);

    g_autofree char *recording = segment->visit ? g_strconcat("visit ", segment->visit, NULL)
                                 : segment->source
                                     ? g_strdup(segment->source)
                                     : g_strdup_printf("recording %zu", day->recording);

    if (segment->clock != CLOCK_KIND_RELATIVE)
        return g_strdup_printf("%s, %s · %s", date, start, recording);
    return day->date ? g_strdup_printf("%s · %s", date, recording) : g_steal_pointer(&recording);
}

static void write_days(FILE *out, const struct participant *participant)
{
    guint count = participant->days->len;
    g_autofree struct totals *series = g_new(struct totals, count);
    g_auto(GStrv) dates = g_new0(char *, count + 1);
    bool by_recording = several_recordings(participant);

    for (guint i = 0; i < count; i++) {
        const struct diary_day *day = day_of(participant, i);

        series[i] = totals_of_day(day);
        dates[i] = by_recording && day->segment->clock == CLOCK_KIND_RELATIVE
                       ? g_strdup_printf("%u", i + 1)
                       : day_date(day, "%-d %b");
    }
    page_heading(out, participant->level, by_recording ? "Recording by recording" : "Day by day");
    rates_charts(out, series, (const char *const *)dates, count);
    table_begin(out, NULL,
                (const char *[]){ by_recording ? "Recording" : "Day", RATES_HEADINGS, NULL });
    for (guint i = 0; i < count; i++) {
        g_autofree char *name = name_day(participant, day_of(participant, i));

        table_row(out, name);
        rates_cells(out, series[i]);
    }
    table_end(out);
}

static void write_strips(FILE *out, const struct participant *participant)
{
    const struct diary_day *day = day_of(participant, 0);
    int64_t first = day_first_hour(day).start, hours = (day->recorded.end - first - 1) / HOUR + 1;
    int64_t strips = (hours - 1) / STRIP_HOURS + 1, length = ((hours - 1) / strips + 1) * HOUR;

    for (int64_t start = first; start < day->recorded.end; start += length)
        day_timeline(out, day, participant->classes, (struct period){ start, start + length }, "");
}

/* Long days are drawn whole, so that their hours line up. */
static bool has_long_day(const struct participant *participant)
{
    for (guint i = 0; i < participant->days->len; i++) {
        struct period recorded = day_of(participant, i)->recorded;

        if (recorded.end - recorded.start > STRIP_HOURS * HOUR)
            return true;
    }
    return false;
}

static void write_timelines(FILE *out, const struct participant *participant)
{
    bool long_days = has_long_day(participant);

    page_heading(out, participant->level, "Timeline");
    chart_timeline_legend(out, (const char *[]){ "Observed; each mark is an episode",
                                                 "Not observed", "Sensor not worn" });
    if (participant->days->len == 1 && long_days) {
        write_strips(out, participant);
        return;
    }
    for (guint i = 0; i < participant->days->len; i++) {
        const struct diary_day *day = day_of(participant, i);
        g_autofree char *name = participant->days->len > 1 ? name_day(participant, day) : NULL;

        day_timeline(out, day, participant->classes, long_days ? day->whole : day->recorded,
                     name ? name : "");
    }
}

/* Pools the days by the hour on the wall. */
static void chart_hours(FILE *out, const struct participant *participant)
{
    struct totals series[HOURS] = { 0 };
    char texts[HOURS][sizeof "00:00"];
    const char *names[HOURS];
    int first = HOURS, last = -1;

    for (guint i = 0; i < participant->days->len; i++) {
        const struct diary_day *day = day_of(participant, i);

        for (struct period hour = day_first_hour(day); hour.start < day->recorded.end;
             hour = next_hour(hour)) {
            int64_t on_wall = (diary_wall_time(day, hour.start) - day->date * DAY) / HOUR;

            totals_add(&series[CLAMP(on_wall, 0, HOURS - 1)], day, hour, ANY_CLASS);
        }
    }
    for (int i = 0; i < HOURS; i++) {
        g_snprintf(texts[i], sizeof texts[i], "%02d:00", i);
        names[i] = texts[i];
        if (series[i].observed > 0) {
            first = MIN(first, i);
            last = i;
        }
    }
    if (last >= first)
        rates_charts(out, series + first, names + first, (size_t)last - (size_t)first + 1);
}

static void write_episodes(FILE *out, const struct participant *participant,
                           const struct diary_day *day, bool open)
{
    g_autofree char *length = duration_describe(participant->too_short);
    g_autofree char *summary = g_strdup_printf("List of episodes (%u)", day->episodes->len);

    if (day->episodes->len == 0)
        return;
    page_fold_begin(out, summary, open);
    if (participant->too_short > 0)
        page_small_print(out, "There are too many for one page: these are the ones longer than %s.",
                         length);
    day_episode_table(out, day, participant->too_short);
    page_fold_end(out);
}

static void write_hours(FILE *out, const struct participant *participant)
{
    guint count = participant->days->len;
    bool open = participant->alone && count <= MAX_OPEN_DAYS;

    page_heading(out, participant->level, "Hour by hour");
    chart_hours(out, participant);
    for (guint i = 0; i < count; i++) {
        const struct diary_day *day = day_of(participant, i);
        g_autofree char *name = name_day(participant, day);

        if (day->observed->len == 0)
            continue;
        if (count > 1)
            page_fold_begin(out, name, count <= MAX_OPEN_DAYS);
        day_hour_table(out, day, participant->classes);
        write_episodes(out, participant, day, open && day->episodes->len <= MAX_OPEN_EPISODES);
        if (count > 1)
            page_fold_end(out);
    }
}

void participant_details(FILE *out, const struct participant *participant)
{
    if (participant->days->len > 1)
        write_days(out, participant);
    write_timelines(out, participant);
    if (totals_of_days(participant->days, ANY_CLASS).observed > 0)
        write_hours(out, participant);
}
