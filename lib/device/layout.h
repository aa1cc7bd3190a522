/* Where things are in an accelerometer file: its device, its preamble and its columns. */
#pragma once

#include "device/devices.h"
#include "text/csv_reader.h"

enum field {
    FIELD_T,
    FIELD_X,
    FIELD_Y,
    FIELD_Z,
    FIELD_DATE, /* where it stands apart from the time */
    FIELD_LABEL,
    FIELD_SUBJECT,
    FIELD_VISIT,
    FIELD_SYNTHETIC,
    FIELD_ANCHOR,
    FIELD_ADDED_X,
    FIELD_ADDED_Y,
    FIELD_ADDED_Z,
    FIELD_COUNT
};

#define NO_FIELD SIZE_MAX

struct layout {
    const struct device *device;
    char *preamble;
    size_t columns[FIELD_COUNT];
    struct heading headings[FIELD_COUNT];
    size_t least_cells, most_cells; /* in a whole row */
};

/* Leaves the reader at the first row of data. `column_list` is the --columns option, or NULL. */
bool layout_read(struct layout *layout, struct csv_reader *reader, const char *column_list,
                 GError **error);
void layout_clear(struct layout *layout);

/* What one of the device's patterns finds in the preamble, or NULL. */
char *layout_fact(const struct layout *layout, const char *pattern);

/* Whether the row leaves the time and all axes empty. */
bool layout_is_of_other_sensor(const struct layout *layout, const struct csv_row *row);

const char *field_name(enum field field);

static inline struct csv_cell layout_cell(const struct layout *layout, const struct csv_row *row,
                                          enum field field)
{
    return csv_row_cell(row, layout->columns[field]);
}

/* Whether the row has the cells that it needs, and nothing in any more. */
static inline bool layout_fits(const struct layout *layout, const struct csv_row *row)
{
    return row->count >= layout->least_cells &&
           (row->count <= layout->most_cells || csv_row_width(row) <= layout->most_cells);
}

/* WISDM ends each line with a semicolon. */
static inline struct csv_cell layout_number_cell(const struct layout *layout,
                                                 const struct csv_row *row, enum field field)
{
    struct csv_cell cell = layout_cell(layout, row, field);

    cell.length -= cell.length > 0 && cell.text[cell.length - 1] == ';';
    return cell;
}
