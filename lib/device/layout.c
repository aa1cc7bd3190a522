#include "device/layout.h"

#include <string.h>

#include "device/columns.h"
#include "device/data_start.h"
#include "text/pattern.h"

enum { MAX_HEADING_ROWS = 3 };

char *layout_fact(const struct layout *layout, const char *pattern)
{
    return pattern_find(pattern, layout->preamble);
}

void layout_clear(struct layout *layout)
{
    g_clear_pointer(&layout->preamble, g_free);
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
    layout->preamble = data_preamble(reader, start->data + device->number_lines);
    columns_forget(layout);
    if (!pattern_matches(device->file, file) ||
        !pattern_matches(device->preamble, layout->preamble))
        return false;
    for (size_t up = 1; device->axes && up <= MIN(start->data, MAX_HEADING_ROWS); up++)
        if (columns_find_axes(device, csv_reader_peek(reader, start->data - up), layout->columns)) {
            start->headings = csv_reader_peek(reader, start->data - up);
            start->data -= up - 1;
            for (; up > 1; up--, start->data++) {
                const struct csv_row *row = csv_reader_peek(reader, start->data);

                if (data_values_in(row, csv_reader_decimal_mark(reader)).count > 0)
                    break;
                start->units = row;
            }
            return true;
        }
    return !device->axes;
}

static bool assign_columns(struct layout *layout, struct csv_reader *reader, struct start *start,
                           const struct csv_row *first, const char *column_list, GError **error)
{
    const struct csv_row *above = start->data ? csv_reader_peek(reader, start->data - 1) : NULL;
    const struct device *device = layout->device;
    size_t *columns = layout->columns;

    if (!device->axes && !device->preamble && above && !data_is_numbering(above) &&
        csv_row_width(above) >= 3 && csv_row_width(above) + 1 >= layout->least_cells)
        start->headings = above; /* unknown ones */
    if (start->headings) {
        columns_find_others(layout, start->headings);
        columns_avoid_rounded_times(layout, start->headings, first);
    }
    if (!device->axes && !start->headings) {
        size_t index = above && data_is_numbering(above) && above->cells->length == 0;
        bool has_time = csv_row_width(first) > index + 3 &&
                        (!device->has_no_time || strchr(first->cells->text, ':'));

        columns[FIELD_T] = has_time ? index : NO_FIELD;
        for (size_t axis = 0; axis < 3; axis++)
            columns[FIELD_X + axis] = index + has_time + axis;
    }
    if (column_list && !columns_apply_list(layout, column_list, start->headings, error))
        return false;
    for (enum field field = FIELD_X; field <= FIELD_Z; field++)
        if (columns[field] == NO_FIELD)
            return start->headings && !column_list
                       ? columns_refuse_headings(start->headings, error)
                       : fail_usage(error, "--columns does not name %s", field_name(field));
    return column_list || start->headings || columns[FIELD_T] == NO_FIELD ||
           data_may_start_with_time(reader, start->data) ||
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

bool layout_read(struct layout *layout, struct csv_reader *reader, const char *column_list,
                 GError **error)
{
    struct start start = { 0 };
    const struct csv_row *first = data_find(reader, &start.data, error);

    if (!first)
        return false;

    /* The last device in the table matches every file. */
    for (layout->device = devices; !is_device(layout, reader, &start);)
        layout->device++;

    g_autofree char *epoch = layout_fact(layout, layout->device->epoch);

    layout->least_cells = data_values_in(first, csv_reader_decimal_mark(reader)).width;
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
