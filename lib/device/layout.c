#include "device/layout.h"

#include <math.h>
#include <string.h>

#include "text/pattern.h"
#include "text/stamp.h"

enum { MAX_PREAMBLE_ROWS = 1000, MAX_HEADING_ROWS = 3, TELLING_ROWS = 16 };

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

char *layout_fact(const struct layout *layout, const char *pattern)
{
    return pattern_find(pattern, layout->preamble);
}

void layout_clear(struct layout *layout)
{
    g_clear_pointer(&layout->preamble, g_free);
}

/* The numbers and times in a row. */
struct values {
    size_t count;
    size_t width; /* the cells up to the last one */
    bool come_first;
};

static struct values values_in(const struct csv_row *row, char mark)
{
    struct values values = { 0 };

    for (size_t i = 0; i < row->count && !csv_row_is_comment(row); i++) {
        struct csv_cell cell = row->cells[i];
        struct stamp stamp;
        double number;

        cell.length -= cell.length > 1 && cell.text[cell.length - 1] == ';';
        if (cell_number(cell, mark, &number) || looks_like_thousands(cell.text, cell.length) ||
            stamp_parse(cell.text, cell.length, DATE_ORDER_UNKNOWN, &stamp))
            values = (struct values){ values.count + 1, i + 1, values.come_first || i == 0 };
    }
    return values;
}

/* A malformed first row is data too: it must be refused, not passed over as a title. */
static bool is_data(const struct csv_row *row, char mark)
{
    struct values values = values_in(row, mark);

    return values.count >= 3 || (values.come_first && csv_row_width(row) >= 3);
}

/* The headings that pandas and R make up, 0,1,2 or V1,V2,V3, after any index's empty one. */
static bool is_numbering(const struct csv_row *row)
{
    size_t index = row->cells->length == 0, width = csv_row_width(row);

    for (size_t i = index; i < width; i++) {
        char made_up[NUMBER_TEXT_SIZE];
        bool by_r = *row->cells[index].text == 'V';

        g_snprintf(made_up, sizeof made_up, "%s%zu", by_r ? "V" : "", i - index + by_r);
        if (strcmp(row->cells[i].text, made_up) != 0)
            return false;
    }
    return width >= 3;
}

/* 0,1,2,3 can be a sample, but not one before a date or a Unix time. */
static bool is_made_up_heading(struct csv_reader *reader, size_t at)
{
    const struct csv_row *row = csv_reader_peek(reader, at);
    const struct csv_row *next = is_numbering(row) ? csv_reader_peek(reader, at + 1) : NULL;

    return next && (row->cells->length == 0 || pattern_matches(":|^\\d{10}", next->cells->text));
}

static char *join_rows(struct csv_reader *reader, size_t count)
{
    GString *text = g_string_new(NULL);
    const struct csv_row *row;

    for (size_t i = 0; i < count && (row = csv_reader_peek(reader, i)); i++)
        for (size_t k = 0, width = csv_row_width(row); k < width; k++) {
            char plain[NUMBER_TEXT_SIZE];
            double number;
            bool is_number = cell_number(row->cells[k], csv_reader_decimal_mark(reader), &number) &&
                             number_format_double(plain, number);

            g_string_append(text, is_number ? plain : row->cells[k].text);
            g_string_append_c(text, k + 1 < width ? ',' : '\n');
        }
    return g_string_free(text, FALSE);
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

static bool has_headings_of(const struct device *device, const struct csv_row *row, size_t *columns)
{
    return (!device->marker || find_column(row, device->marker, "") != NO_FIELD) &&
           find_axes(row, device->axes, &columns[FIELD_X]) == 3 &&
           (!device->added_axes ||
            find_axes(row, device->added_axes, &columns[FIELD_ADDED_X]) == 3);
}

static void forget_columns(struct layout *layout)
{
    for (enum field field = 0; field < FIELD_COUNT; field++)
        layout->columns[field] = NO_FIELD;
}

/* The rows around the start of the data. */
struct start {
    size_t data;                    /* how many rows come before it */
    const struct csv_row *headings; /* or NULL */
    const struct csv_row *units;    /* a row between the two, or NULL */
};

static bool is_device(struct layout *layout, struct csv_reader *reader, struct start *start)
{
    const struct device *device = layout->device;
    g_autofree char *file = g_path_get_basename(csv_reader_name(reader));

    g_free(layout->preamble);
    layout->preamble = join_rows(reader, start->data + device->number_lines);
    forget_columns(layout);
    if (!pattern_matches(device->file, file) ||
        !pattern_matches(device->preamble, layout->preamble))
        return false;
    for (size_t up = 1; device->axes && up <= MIN(start->data, MAX_HEADING_ROWS); up++)
        if (has_headings_of(device, csv_reader_peek(reader, start->data - up), layout->columns)) {
            start->headings = csv_reader_peek(reader, start->data - up);
            start->data -= up - 1;
            for (; up > 1; up--, start->data++) {
                const struct csv_row *row = csv_reader_peek(reader, start->data);

                if (values_in(row, csv_reader_decimal_mark(reader)).count > 0)
                    break;
                start->units = row;
            }
            return true;
        }
    return !device->axes;
}

static void find_other_columns(struct layout *layout, const struct csv_row *headings)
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

/* Excel saves a long Unix time as 1.70955E+18, but leaves an ISO date or the time elapsed whole. */
static void avoid_rounded_times(struct layout *layout, const struct csv_row *headings,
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

/* Without headings, only its rising shows that the first column is a time and not an axis. */
static bool may_start_with_time(struct csv_reader *reader, size_t first)
{
    const struct csv_row *row = csv_reader_peek(reader, first);
    double last = -INFINITY, value;
    size_t falls = 0;

    for (size_t i = 1; i < MIN(row->count, 4); i++)
        if (g_ascii_isalpha(*row->cells[i].text) && !cell_is_missing(row->cells[i]))
            return false;
    for (size_t i = 0; i < TELLING_ROWS && (row = csv_reader_peek(reader, first + i)); i++)
        if (cell_number(row->cells[0], csv_reader_decimal_mark(reader), &value)) {
            falls += value < last && fabs(value) < 1e4 /* a large one is a time that wavers */;
            last = value;
        }
    return falls < TELLING_ROWS / 4;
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

static bool apply_column_list(struct layout *layout, const char *list,
                              const struct csv_row *headings, GError **error)
{
    g_auto(GStrv) items = g_strsplit(list, ",", -1);

    if (!strchr(list, '='))
        forget_columns(layout);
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

static bool refuse_headings(const struct csv_row *headings, GError **error)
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

static bool assign_columns(struct layout *layout, struct csv_reader *reader, struct start *start,
                           const struct csv_row *first, const char *column_list, GError **error)
{
    const struct csv_row *above = start->data ? csv_reader_peek(reader, start->data - 1) : NULL;
    const struct device *device = layout->device;
    size_t *columns = layout->columns;

    if (!device->axes && !device->preamble && above && !is_numbering(above) &&
        csv_row_width(above) >= 3 && csv_row_width(above) + 1 >= layout->least_cells)
        start->headings = above; /* unknown ones */
    if (start->headings) {
        find_other_columns(layout, start->headings);
        avoid_rounded_times(layout, start->headings, first);
    }
    if (!device->axes && !start->headings) {
        size_t index = above && is_numbering(above) && above->cells->length == 0;
        bool has_time = csv_row_width(first) > index + 3 &&
                        (!device->has_no_time || strchr(first->cells->text, ':'));

        columns[FIELD_T] = has_time ? index : NO_FIELD;
        for (size_t axis = 0; axis < 3; axis++)
            columns[FIELD_X + axis] = index + has_time + axis;
    }
    if (column_list && !apply_column_list(layout, column_list, start->headings, error))
        return false;
    for (enum field field = FIELD_X; field <= FIELD_Z; field++)
        if (columns[field] == NO_FIELD)
            return start->headings && !column_list
                       ? refuse_headings(start->headings, error)
                       : fail_usage(error, "--columns does not name %s", fields[field].name);
    return column_list || start->headings || columns[FIELD_T] == NO_FIELD ||
           may_start_with_time(reader, start->data) ||
           fail(error, "it has no headings and does not start with t,x,y,z; name its "
                       "columns with --columns, as in --columns subject,label,t,x,y,z");
}

static void keep_headings(struct layout *layout, const struct start *start)
{
    for (enum field field = 0; start->headings && field < FIELD_COUNT; field++) {
        struct heading *heading = &layout->headings[field];

        *heading = heading_of(layout_cell(layout, start->headings, field).text);
        if (start->units && !*heading->unit) {
            g_autofree char *unit =
                g_strconcat("(", layout_cell(layout, start->units, field).text, NULL);

            g_strlcpy(heading->unit, heading_of(unit + (unit[1] == '(')).unit,
                      sizeof heading->unit);
        }
    }
}

/* R's write.table numbers the rows, and gives that column no heading. */
static void pass_row_names(struct layout *layout, const struct csv_row *first)
{
    if (csv_row_width(first) != layout->most_cells + 1 || strcmp(first->cells->text, "1") != 0)
        return;
    layout->most_cells++;
    for (enum field field = 0; field < FIELD_COUNT; field++)
        layout->columns[field] += layout->columns[field] != NO_FIELD;
}

bool layout_is_of_other_sensor(const struct layout *layout, const struct csv_row *row)
{
    for (enum field field = FIELD_T; field <= FIELD_Z; field++)
        if (layout->columns[field] >= row->count ||
            !cell_is_missing(layout_cell(layout, row, field)))
            return false;
    return true;
}

static const struct csv_row *find_data(struct csv_reader *reader, size_t *before, GError **error)
{
    const struct csv_row *row;

    for (*before = 0; *before < MAX_PREAMBLE_ROWS && (row = csv_reader_peek(reader, *before));
         ++*before)
        if (is_data(row, csv_reader_decimal_mark(reader)) && !is_made_up_heading(reader, *before))
            return row;
    if (csv_reader_check(reader, error))
        fail(error, "%s: %s", csv_reader_name(reader),
             *before ? "no row holds three numbers; is it an accelerometer's CSV export?"
                     : "the file is empty");
    return NULL;
}

bool layout_read(struct layout *layout, struct csv_reader *reader, const char *column_list,
                 GError **error)
{
    struct start start = { 0 };
    const struct csv_row *first = find_data(reader, &start.data, error);

    if (!first)
        return false;

    /* The last device in the table matches every file. */
    for (layout->device = devices; !is_device(layout, reader, &start);)
        layout->device++;

    g_autofree char *epoch = layout_fact(layout, layout->device->epoch);

    layout->least_cells = values_in(first, csv_reader_decimal_mark(reader)).width;
    if (epoch)
        fail(error,
             "it holds %s epoch counts (one row for each %s), not acceleration; export the "
             "raw data",
             layout->device->name, epoch);
    if (epoch || !assign_columns(layout, reader, &start, first, column_list, error)) {
        g_prefix_error(error, "%s: ", csv_reader_name(reader));
        return false;
    }
    layout->most_cells = start.headings ? csv_row_width(start.headings) : first->count;
    keep_headings(layout, &start);
    if (start.headings && !column_list)
        pass_row_names(layout, first);
    for (enum field field = 0; field < FIELD_COUNT; field++)
        if (layout->columns[field] != NO_FIELD && field <= FIELD_Z)
            layout->least_cells = MAX(layout->least_cells, layout->columns[field] + 1);
    for (size_t i = 0; i < start.data + layout->device->number_lines; i++)
        csv_reader_next(reader, NULL);
    while ((first = csv_reader_peek(reader, 0)) && layout_is_of_other_sensor(layout, first))
        csv_reader_next(reader, NULL);
    return true;
}
