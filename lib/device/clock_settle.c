#include "device/clock.h"

#include <math.h>
#include <string.h>

#include "base/median.h"
#include "text/duration.h"
#include "text/pattern.h"
#include "text/zone.h"

struct steps {
    double mean;   /* leaving out holes; NaN where the time never advances */
    double median; /* of those that advance */
};

static struct steps steps_of(const double *times, size_t count)
{
    enum { HOLE_FACTOR = 50 };
    g_autofree double *forward = g_new(double, count + 1);
    size_t advances = 0, kept = 0;
    double sum = 0;

    for (size_t i = 1; i < count; i++)
        if (times[i] > times[i - 1])
            forward[advances++] = times[i] - times[i - 1];

    double median = median_of(forward, advances);

    for (size_t i = 1; i < count; i++)
        if (fabs(times[i] - times[i - 1]) <= HOLE_FACTOR * median) {
            sum += times[i] - times[i - 1];
            kept++;
        }
    return (struct steps){ sum > 0 ? sum / (double)kept : median, median };
}

static enum time_unit declared_time_unit(const struct heading *heading)
{
    static const char *const spellings[] = {
        [TIME_UNIT_S] = "\\((s|secs?|seconds)$|seconds?(elapsed)?\\($|timesec\\($",
        [TIME_UNIT_MS] = "\\(ms$|(t|time|timestamp)ms\\($|milli",
        [TIME_UNIT_US] = "\\((u|\xc2\xb5|\xb5|\xce\xbc)s$|(time|timestamp)us\\($|micro",
        [TIME_UNIT_NS] = "\\(ns$|(time|timestamp)ns\\($|nano",
    };
    g_autofree char *text = g_strconcat(heading->name, "(", heading->unit, NULL);
    enum time_unit unit = TIME_UNIT_NS;

    while (unit != TIME_UNIT_UNKNOWN && !pattern_matches(spellings[unit], text))
        unit--;
    return unit;
}

/* The unit that makes the times Unix times, with less than 2 s between rows. */
static enum time_unit unix_time_unit(double first, double step)
{
    for (enum time_unit unit = TIME_UNIT_S; unit <= TIME_UNIT_NS; unit++) {
        double per_second = pow(1000, unit - TIME_UNIT_S);

        if (is_unix_time(first / per_second) && !(step / per_second > 2))
            return unit;
    }
    return TIME_UNIT_UNKNOWN;
}

/* Units are a thousand apart, and accelerometers sample between 1 and 1,000 times a second. */
static enum time_unit evident_time_unit(double step, bool is_named_t)
{
    if (isnan(step) || (is_named_t && step < 1.05))
        return TIME_UNIT_S;
    for (enum time_unit unit = TIME_UNIT_S; unit <= TIME_UNIT_NS; unit++) {
        double seconds = step / pow(1000, unit - TIME_UNIT_S);

        if (seconds > (unit == TIME_UNIT_S ? 5e-5 : 0.00105) && seconds < 0.95)
            return unit;
    }
    return TIME_UNIT_UNKNOWN;
}

static bool settle_numbers(struct row_clock *clock, struct csv_reader *reader, size_t rows,
                           enum time_unit unit, GError **error)
{
    const struct heading *heading = &clock->layout->headings[FIELD_T];
    g_autofree double *times = g_new0(double, rows);
    size_t count = 0;

    for (size_t i = 0; i < rows; i++)
        count += cell_number(layout_number_cell(clock->layout, csv_reader_peek(reader, i), FIELD_T),
                             clock->mark, &times[count]);

    struct steps steps = steps_of(times, count);

    if (count > 1 && !heading_check_time_unit(heading, error))
        return false;
    if (unit == TIME_UNIT_UNKNOWN)
        unit = unix_time_unit(times[0], steps.mean);
    if (unit == TIME_UNIT_UNKNOWN)
        unit = declared_time_unit(heading);
    if (unit == TIME_UNIT_UNKNOWN)
        unit = evident_time_unit(steps.mean, strcmp(heading->name, "t") == 0);
    if (unit == TIME_UNIT_UNKNOWN)
        return fail(error,
                    "cannot tell the unit of its times, which advance by %g a row; give "
                    "--time-unit s, ms, us or ns, or --rate HZ",
                    steps.mean);
    clock->shift = 9 - 3 * (int)(unit - TIME_UNIT_S);

    double seconds = times[0] * pow(10, clock->shift - 9);

    if (is_unix_time(seconds) || clock->layout->columns[FIELD_ANCHOR] != NO_FIELD)
        clock->kind = CLOCK_KIND_UNIX;
    return true;
}

static bool settle_date_order(struct row_clock *clock, struct csv_cell cell, struct stamp *stamp,
                              GError **error)
{
    if (!stamp_parse(cell.text, cell.length, clock->order, stamp))
        return cell_refuse(cell, "t", "a number, date or time that can be read", error);
    if (stamp->ambiguous)
        return stamp_refuse_ambiguous(cell.text, error);
    if (clock->order == DATE_ORDER_UNKNOWN)
        clock->order = stamp->order;
    return true;
}

static void adopt_offset(struct row_clock *clock, const struct stamp *stamp)
{
    int minutes = (int)(ABS(stamp->offset) / MINUTE);

    if (stamp->has_offset && !clock->zone_name && minutes)
        clock->zone_name = g_strdup_printf("%c%02d:%02d", stamp->offset < 0 ? '-' : '+',
                                           minutes / 60, minutes % 60);
}

static bool settle_stamps(struct row_clock *clock, const struct csv_row *row, enum field field,
                          GError **error)
{
    struct stamp stamp, day = { 0 };

    if (!settle_date_order(clock, layout_cell(clock->layout, row, field), &stamp, error) ||
        (!stamp.has_date && clock->layout->columns[FIELD_DATE] != NO_FIELD &&
         !settle_date_order(clock, layout_cell(clock->layout, row, FIELD_DATE), &day, error))) {
        g_prefix_error(error, "line %zu: ", row->line);
        return false;
    }
    if (stamp.has_date || day.has_date)
        clock->kind = stamp.has_offset ? CLOCK_KIND_UNIX : CLOCK_KIND_LOCAL;
    adopt_offset(clock, &stamp);
    return true;
}

static bool settle_start(struct row_clock *clock, GError **error)
{
    g_autofree char *date = layout_fact(clock->layout, clock->layout->device->start_date);
    g_autofree char *time = layout_fact(clock->layout, clock->layout->device->start_time);
    g_autofree char *both = date ? g_strconcat(date, " ", time, NULL) : NULL;
    struct stamp stamp;

    if (time && number_parse_scaled(time, strlen(time), '.', 9, &clock->offset)) {
        clock->kind = CLOCK_KIND_UNIX;
    } else if (time && !date && stamp_parse(time, strlen(time), clock->order, &stamp) &&
               stamp.has_date) {
        clock->kind = CLOCK_KIND_UNIX; /* Empatica writes UTC */
        clock->offset = stamp.wall;
    } else if (both) {
        if (!settle_date_order(clock, (struct csv_cell){ both, strlen(both) }, &stamp, error))
            return false;
        clock->kind = CLOCK_KIND_LOCAL;
        clock->offset =
            clock->zone ? zone_unix_from_wall(clock->zone, stamp.wall, INT64_MIN) : stamp.wall;
    }
    return true;
}

static bool read_preamble(struct row_clock *clock, const struct capture_options *options,
                          GError **error)
{
    const struct layout *layout = clock->layout;
    const char *unit = layout->headings[FIELD_T].unit;
    g_autofree char *format = layout_fact(layout, layout->device->date_format);
    g_autofree char *rate = layout_fact(layout, layout->device->rate);

    clock->rate = options->rate > 0 ? options->rate : rate ? g_ascii_strtod(rate, NULL) : 0;
    clock->order = options->date_order;
    if (clock->order == DATE_ORDER_UNKNOWN && format)
        clock->order = g_ascii_tolower(*format) == 'm' ? DATE_ORDER_MDY : DATE_ORDER_DMY;
    clock->zone_name =
        options->zone ? g_strdup(options->zone) : layout_fact(layout, layout->device->zone);
    if (!clock->zone_name && pattern_matches("^[-+]?\\d\\d:?\\d\\d$", unit)) /* time (01:00) */
        clock->zone_name = g_strconcat(g_ascii_isdigit(*unit) ? "+" : "", unit, NULL);
    clock->zone = clock->zone_name ? zone_open(clock->zone_name, error) : NULL;
    return clock->zone || !clock->zone_name;
}

/* Reads the rows on a copy of the clock, for their rate and for times too coarse to use. */
static bool measure(struct row_clock *clock, struct csv_reader *reader, size_t rows, GError **error)
{
    enum { ENOUGH_ROWS = 8 };
    struct row_clock trial = *clock;
    g_autofree double *times = g_new(double, rows);
    size_t count = 0;
    int64_t first = 0, time;

    for (size_t i = 0; i < rows; i++)
        if (row_clock_read(&trial, csv_reader_peek(reader, i), &time, NULL)) {
            first = count ? first : time;
            times[count++] = seconds_of(time - first);
        }

    struct steps steps = steps_of(times, count);
    bool is_coarse = isnan(steps.median) ? !csv_reader_would_wait(reader, rows)
                                         : steps.median > 2 && steps.mean < steps.median / 2;

    if (count >= ENOUGH_ROWS && is_coarse)
        return fail(error, "its times have lost their last digits, as when a spreadsheet saves "
                           "them; use the device's own export, or space the rows with --rate HZ");
    if (count >= ENOUGH_ROWS && clock->rate > 0 && steps.mean >= 1 && steps.mean * clock->rate > 5)
        return fail(error,
                    "it holds epoch summaries (one row for each %g s), not acceleration; "
                    "export the raw data",
                    steps.mean);
    if (!(clock->rate > 0) && steps.mean > 0)
        clock->rate = 1 / steps.mean;
    return true;
}

bool row_clock_settle(struct row_clock *clock, const struct layout *layout,
                      struct csv_reader *reader, size_t rows, const struct capture_options *options,
                      GError **error)
{
    const struct csv_row *first = csv_reader_peek(reader, 0);
    struct csv_cell cell = layout_number_cell(layout, first, FIELD_T);
    double number;
    int64_t start;

    *clock = (struct row_clock){ .layout = layout, .mark = csv_reader_decimal_mark(reader) };
    if (!read_preamble(clock, options, error))
        return false;
    if (layout->columns[FIELD_T] == NO_FIELD) {
        clock->form = TIME_COUNTED;
        return clock->rate >= 0.001
                   ? settle_start(clock, error)
                   : fail(error,
                          "it has no time column; give --rate HZ, or name one with --columns");
    }
    if (!cell_number(cell, clock->mark, &number)) {
        clock->form = TIME_STAMPS;
        if (!settle_stamps(clock, first, FIELD_T, error))
            return false;
    } else if (!settle_numbers(clock, reader, options->rate > 0 ? 1 : rows, options->time_unit,
                               error) ||
               (layout->columns[FIELD_ANCHOR] != NO_FIELD &&
                !settle_stamps(clock, first, FIELD_ANCHOR, error))) {
        return false;
    }
    if (options->rate == 0)
        return measure(clock, reader, rows, error);
    if (!row_clock_read(clock, first, &start, error))
        return false;
    clock->form = TIME_COUNTED;
    clock->offset = start;
    clock->count = 0;
    return true;
}
