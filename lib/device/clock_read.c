#include "device/clock.h"

#include <math.h>

#include "text/duration.h"
#include "text/zone.h"

static bool parse_stamp(const struct row_clock *clock, const struct csv_row *row, enum field field,
                        struct stamp *stamp, GError **error)
{
    struct csv_cell cell = layout_cell(clock->layout, row, field);
    struct csv_cell date = layout_cell(clock->layout, row, FIELD_DATE);
    struct stamp day;

    if (!stamp_parse(cell.text, cell.length, clock->order, stamp) || stamp->ambiguous ||
        ABS(stamp->wall) > TIME_LIMIT)
        return cell_refuse(cell, field_name(field), "a time like those before it", error);
    if (stamp->has_date || clock->layout->columns[FIELD_DATE] == NO_FIELD)
        return true;
    if (!stamp_parse(date.text, date.length, clock->order, &day) || day.ambiguous)
        return cell_refuse(date, "date", "a date like those before it", error);
    stamp->wall += day.wall;
    stamp->has_date = true;
    return true;
}

/* A time of day starts again at midnight, and a spreadsheet's 48:34.4 every hour. */
static int64_t unwrap(struct row_clock *clock, int64_t reading)
{
    int64_t fall = clock->last_reading - reading;

    if (clock->count > 0 && fall > DAY / 2)
        clock->offset += DAY;
    else if (clock->count > 0 && fall < -23 * HOUR) /* a straggler from before midnight */
        clock->offset -= DAY;
    else if (clock->count > 0 && clock->last_reading < HOUR && fall > 55 * MINUTE)
        clock->offset += HOUR;
    return reading + clock->offset;
}

/* Research devices keep their offset through a change to summer time, and phones jump with it, so
 * the zone is asked again only where the readings jump. */
static int64_t from_wall(struct row_clock *clock, int64_t wall)
{
    if (clock->zone && (clock->count == 0 || ABS(wall - clock->last_reading) > 10 * MINUTE))
        clock->offset =
            zone_unix_from_wall(clock->zone, wall, clock->count ? clock->last_time : INT64_MIN) -
            wall;
    return wall + clock->offset;
}

static bool read_stamp(struct row_clock *clock, const struct csv_row *row, int64_t *time,
                       GError **error)
{
    struct stamp stamp;

    if (!parse_stamp(clock, row, FIELD_T, &stamp, error))
        return false;
    if (stamp.has_date != (clock->kind != CLOCK_KIND_RELATIVE))
        return cell_refuse(layout_cell(clock->layout, row, FIELD_T), "t",
                           "a time like those before it", error);
    *time = !stamp.has_date    ? unwrap(clock, stamp.wall)
            : stamp.has_offset ? stamp.wall - stamp.offset
                               : from_wall(clock, stamp.wall);
    clock->last_reading = stamp.wall;
    return true;
}

/* A count from the reboot is the steadier clock, but it stands still while the device sleeps. */
static bool anchor(struct row_clock *clock, const struct csv_row *row, int64_t *time,
                   GError **error)
{
    struct stamp stamp;

    if (!parse_stamp(clock, row, FIELD_ANCHOR, &stamp, error))
        return false;

    int64_t offset = stamp.wall - stamp.offset - *time;

    if (clock->count == 0 || fabs((double)offset - (double)clock->offset) > 5.0 * SECOND)
        clock->offset = offset;
    *time += clock->offset;
    return true;
}

bool row_clock_read(struct row_clock *clock, const struct csv_row *row, int64_t *time,
                    GError **error)
{
    if (clock->form == TIME_NUMBERS) {
        struct csv_cell cell = layout_number_cell(clock->layout, row, FIELD_T);

        if (!cell_scaled(cell, clock->mark, clock->shift, time) || ABS(*time) > TIME_LIMIT)
            return cell_refuse(cell, "t", "a time", error);
        if (clock->layout->columns[FIELD_ANCHOR] != NO_FIELD && !anchor(clock, row, time, error))
            return false;
    } else if (clock->form == TIME_COUNTED) {
        *time = clock->offset + llround((double)clock->count * (1e9 / clock->rate));
    } else if (!read_stamp(clock, row, time, error)) {
        return false;
    }
    clock->count++;
    clock->last_time = *time;
    return true;
}

void row_clock_clear(struct row_clock *clock)
{
    g_clear_pointer(&clock->zone, g_time_zone_unref);
    g_clear_pointer(&clock->zone_name, g_free);
}
