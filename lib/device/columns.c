#include "device/columns.h"

#include <string.h>

#include "text/pattern.h"

#define ELAPSED "secondselapsed|elapsed|elapsedtime"

static const struct {
    const char *name, *headings;
} fields[FIELD_COUNT] = {
    [FIELD_T] = { "t",
                  "t|time|timestamp|epoch|epoc|datetime|headertimestamp|unixtime|unixtimestamp|"
                  "timestamps|ts|times|timems|timestampms|timeus|timestampus|timens|timestampns|"
                  "tms|millis|milliseconds|seconds|timesec|phonetimestamp|loggingtime|" ELAPSED },
    [FIELD_X] = { "x" },
    [FIELD_Y] = { "y" },
    [FIELD_Z] = { "z" },
    [FIELD_DATE] = { "date", "date" },
    [FIELD_LABEL] = { "label", "label|activity|class|behaviour|behavior" },
    [FIELD_SUBJECT] = { "subject", "subject|subjectid|participant|participantid|user|userid" },
    [FIELD_VISIT] = { "visit", "visit|session" },
    [FIELD_SYNTHETIC] = { "synthetic", "synthetic" },
    [FIELD_ANCHOR] = { "date" },
    [FIELD_ADDED_X] = { "gravity x" },
    [FIELD_ADDED_Y] = { "gravity y" },
    [FIELD_ADDED_Z] = { "gravity z" },
};

const char *field_name(enum field field)
{
    return fields[field].name;
}

static size_t find_column(const struct csv_row *row, const char *pattern, const char *axis)
{
    g_autoptr(GString) whole = g_string_new(NULL);

    g_string_printf(whole, "^(?:%s)$", pattern);
    g_string_replace(whole, "%", axis, 0);

    g_autoptr(GRegex) regex = g_regex_new(whole->str, 0, 0, NULL);

    for (size_t i = 0; i < row->count; i++)
        if (g_regex_match(regex, heading_of(row->cells[i].text).name, 0, NULL))
            return i;
    return NO_FIELD;
}

/* Counts the axes that it finds. */
static size_t find_axes(const struct csv_row *row, const char *pattern, size_t *columns)
{
    size_t found = 0;

    for (size_t axis = 0; axis < 3; axis++) {
        columns[axis] = find_column(row, pattern, fields[FIELD_X + axis].name);
        found += columns[axis] != NO_FIELD;
    }
    return found;
}

bool columns_find_axes(const struct device *device, const struct csv_row *row, size_t *columns)
{
    return (!device->marker || find_column(row, device->marker, "") != NO_FIELD) &&
           find_axes(row, device->axes, &columns[FIELD_X]) == 3 &&
           (!device->added_axes ||
            find_axes(row, device->added_axes, &columns[FIELD_ADDED_X]) == 3);
}

void columns_forget(struct layout *layout)
{
    for (enum field field = 0; field < FIELD_COUNT; field++)
        layout->columns[field] = NO_FIELD;
}

void columns_find_others(struct layout *layout, const struct csv_row *headings)
{
    size_t *columns = layout->columns;

    for (enum field field = 0; field < FIELD_COUNT; field++) {
        size_t column =
            fields[field].headings ? csv_row_find(headings, fields[field].headings) : NO_FIELD;

        /* SensorLog's label(N) and activity(txt) are the app's own, not a coder's. */
        if (column != NO_FIELD && (field != FIELD_LABEL || !layout->device->anchor))
            columns[field] = column;
    }

    size_t time = layout->device->time ? find_column(headings, layout->device->time, "") : NO_FIELD;

    if (time == NO_FIELD)
        return;
    columns[FIELD_T] = time;
    if (layout->device->anchor)
        columns[FIELD_ANCHOR] = find_column(headings, layout->device->anchor, "");
}

void columns_avoid_rounded_times(struct layout *layout, const struct csv_row *headings,
                                 const struct csv_row *first)
{
    size_t dated = csv_row_find(headings, "time|timestamp");
    size_t other = pattern_matches("T\\d+:", csv_row_cell(first, dated).text)
                       ? dated
                       : csv_row_find(headings, ELAPSED);

    if (other != NO_FIELD &&
        pattern_matches("^\\d[.,]\\d{1,8}E\\+1\\d$", layout_cell(layout, first, FIELD_T).text))
        layout->columns[FIELD_T] = other;
}

static size_t find_named_column(const char *name, const struct csv_row *headings)
{
    guint64 number;

    for (size_t i = 0; headings && i < headings->count; i++)
        if (g_ascii_strcasecmp(headings->cells[i].text, name) == 0)
            return i;
    if (g_ascii_string_to_unsigned(name, 10, 1, CSV_MAX_ROW_BYTES, &number, NULL))
        return number - 1;
    return headings ? csv_row_find(headings, heading_of(name).name) : NO_FIELD;
}

bool columns_apply_list(struct layout *layout, const char *list, const struct csv_row *headings,
                        GError **error)
{
    g_auto(GStrv) items = g_strsplit(list, ",", -1);

    if (!strchr(list, '='))
        columns_forget(layout);
    for (size_t i = 0; items[i]; i++) {
        g_auto(GStrv) pair = g_strsplit(items[i], "=", 2);
        const char *name = pair[0] ? g_strstrip(pair[0]) : "";
        enum field field = 0;

        if (!*name || strcmp(name, "-") == 0)
            continue;
        while (field < FIELD_ANCHOR && strcmp(fields[field].name, name) != 0)
            field++;
        if (field == FIELD_ANCHOR)
            return fail_usage(error,
                              "--columns knows t, date, x, y, z, label, subject, visit and "
                              "- for none, but not '%s'",
                              name);
        layout->columns[field] = pair[1] ? find_named_column(g_strstrip(pair[1]), headings) : i;
        if (layout->columns[field] == NO_FIELD && strcmp(pair[1], "-") != 0)
            return fail(error, "there is no column '%s'", pair[1]);
    }
    return true;
}

bool columns_refuse_headings(const struct csv_row *headings, GError **error)
{
    size_t unused[3];

    if (csv_row_find(headings, "axis1|counts|activitycounts|vectormagnitude") != NO_FIELD)
        return fail(error, "it holds epoch counts, not acceleration; export the raw data");
    for (const struct device *device = devices; device->name; device++)
        if (device->axes && find_axes(headings, device->axes, unused) == 2)
            return fail(error, "it has no column for the %s axis",
                        unused[0] == NO_FIELD   ? "x"
                        : unused[1] == NO_FIELD ? "y"
                                                : "z");
    return fail(error, "none of its headings means acceleration x, y and z; name the columns "
                       "with --columns, as in --columns t=Clock,x=A,y=B,z=C");
}
