#include "report/day.h"

#include <inttypes.h>
#include <string.h>

#include "report/chart.h"
#include "report/rates.h"
#include "report/table.h"

enum { MAX_TICKS = 10, MAX_CLASS_COLUMNS = 4 };

char *day_date(const struct diary_day *day, const char *format)
{
    if (day->segment->clock == CLOCK_KIND_RELATIVE)
        return g_strdup_printf("Day %" PRId64, day->date + 1);

    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(day->date * (DAY / SECOND));

    return g_date_time_format(date, format);
}

char *day_time(const struct diary_day *day, int64_t time, bool seconds)
{
    int64_t wall = diary_wall_time(day, time) - day->date * DAY;
    int second =
        (int)((wall > DAY && day->segment->clock != CLOCK_KIND_RELATIVE ? wall % DAY : wall) /
              SECOND);

    if (seconds)
        return g_strdup_printf("%02d:%02d:%02d", second / 3600, second / 60 % 60, second % 60);
    return g_strdup_printf("%02d:%02d", second / 3600, second / 60 % 60);
}

static double position(struct period shown, int64_t time)
{
    return (double)(time - shown.start) / (double)MAX(shown.end - shown.start, 1);
}

static void add_mark(GArray *marks, struct period shown, struct period period, size_t kind)
{
    struct timeline_mark mark = { position(shown, period.start), position(shown, period.end),
                                  kind };

    if (period_overlap(period, shown) > 0)
        g_array_append_val(marks, mark);
}

/* Ticks fall on round times of the wall clock, which need not be even on a day when it changes. */
static size_t choose_ticks(const struct diary_day *day, struct period shown,
                           struct chart_tick ticks[MAX_TICKS], GPtrArray *names)
{
    static const int64_t steps[] = { SECOND,     5 * SECOND, 15 * SECOND, 30 * SECOND, MINUTE,
                                     2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 15 * MINUTE, 30 * MINUTE,
                                     HOUR,       2 * HOUR,   3 * HOUR };
    const int64_t *step = steps;
    size_t count = 0;

    while (step < steps + G_N_ELEMENTS(steps) - 1 && shown.end - shown.start > 8 * *step)
        step++;

    int64_t stride = MIN(*step, HOUR);

    for (int64_t time = shown.start + (stride - (shown.start - day->whole.start) % stride) % stride;
         time <= shown.end && count < MAX_TICKS; time += stride)
        if (diary_wall_time(day, time) % *step == 0) {
            char *name = day_time(day, time,
                                  *step < MINUTE ||
                                      (*step < HOUR && day->segment->clock == CLOCK_KIND_RELATIVE));

            g_ptr_array_add(names, name);
            ticks[count++] = (struct chart_tick){ position(shown, time), name };
        }
    return count;
}

void day_timeline(FILE *out, const struct diary_day *day, const GPtrArray *classes,
                  struct period shown, const char *title)
{
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(struct timeline_mark));
    g_autoptr(GArray) ground = g_array_new(FALSE, FALSE, sizeof(struct timeline_mark));
    g_autoptr(GPtrArray) tick_names = g_ptr_array_new_with_free_func(g_free);
    struct chart_tick ticks[MAX_TICKS];

    add_mark(ground, shown, shown, GROUND_HATCHED);
    for (guint i = 0; i < day->gaps->len; i++) {
        const struct diary_gap *gap = &g_array_index(day->gaps, struct diary_gap, i);

        if (strcmp(gap->reason, GAP_NOT_WORN) == 0)
            add_mark(ground, shown, gap->period, GROUND_DOTTED);
    }
    for (guint i = 0; i < day->observed->len; i++)
        add_mark(ground, shown, g_array_index(day->observed, struct period, i), GROUND_PLAIN);
    for (guint i = 0; i < day->runs->len; i++) {
        const struct diary_run *run = &g_array_index(day->runs, struct diary_run, i);

        add_mark(marks, shown, run->period, run->class);
    }
    chart_timeline(out, &(struct timeline){
                            .title = title,
                            .lanes = (const char *const *)classes->pdata,
                            .lane_count = classes->len,
                            .marks = (const void *)marks->data,
                            .mark_count = marks->len,
                            .ground = (const void *)ground->data,
                            .ground_count = ground->len,
                            .ticks = ticks,
                            .tick_count = choose_ticks(day, shown, ticks, tick_names),
                        });
}

struct period day_first_hour(const struct diary_day *day)
{
    int64_t first = day->recorded.start - (day->recorded.start - day->whole.start) % HOUR;

    return (struct period){ first, first + HOUR };
}

static void begin_hour_table(FILE *out, const GPtrArray *classes, size_t class_columns)
{
    static const char *const first[] = { "Hour from", RATES_HEADINGS };
    g_autoptr(GPtrArray) headings = g_ptr_array_new_with_free_func(g_free);

    for (size_t i = 0; i < G_N_ELEMENTS(first); i++)
        g_ptr_array_add(headings, g_strdup(first[i]));
    for (size_t i = 0; i < class_columns; i++)
        g_ptr_array_add(headings, g_strconcat("Minutes of ", classes->pdata[i], NULL));
    g_ptr_array_add(headings, NULL);
    table_begin(out, NULL, (const char *const *)headings->pdata);
}

void day_hour_table(FILE *out, const struct diary_day *day, const GPtrArray *classes)
{
    size_t class_columns = classes->len > 1 && classes->len <= MAX_CLASS_COLUMNS ? classes->len : 0;

    begin_hour_table(out, classes, class_columns);
    for (struct period hour = day_first_hour(day); hour.start < day->recorded.end;
         hour = next_hour(hour)) {
        bool again = diary_wall_time(day, hour.start) == diary_wall_time(day, hour.start - HOUR);
        g_autofree char *time = day_time(day, hour.start, false);
        g_autofree char *name = g_strconcat(time, again ? " (again)" : "", NULL);
        struct totals totals = { 0 };

        table_row(out, name);
        totals_add(&totals, day, hour, ANY_CLASS);
        rates_cells(out, totals);
        for (size_t i = 0; i < class_columns; i++) {
            totals = (struct totals){ 0 };
            totals_add(&totals, day, hour, i);
            rates_minutes_cell(out, totals);
        }
    }
    table_end(out);
}

void day_episode_table(FILE *out, const struct diary_day *day, int64_t too_short)
{
    if (day->episodes->len == 0)
        return;
    table_list_begin(out, (const char *[]){ "No.", "Start", "End", "Length", "Kind", NULL });
    for (guint i = 0; i < day->episodes->len; i++) {
        const struct diary_episode *episode =
            &g_array_index(day->episodes, struct diary_episode, i);
        char number[NUMBER_TEXT_SIZE];

        if (episode->length <= too_short)
            continue;

        g_autofree char *start = day_time(day, episode->period.start, true);
        g_autofree char *end = day_time(day, episode->period.end, true);

        g_snprintf(number, sizeof number, "%" PRId64, episode->number);
        table_row(out, number);
        table_cell(out, "%s", start);
        table_cell(out, "%s", end);
        duration_cell(out, episode->length);
        table_cell(out, "%s", episode->classes);
    }
    table_end(out);
}
