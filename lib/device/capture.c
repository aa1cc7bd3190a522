#include "device/capture.h"

#include <math.h>
#include <string.h>

#include "text/duration.h"

enum { HEAD_ROWS = 2048, LIVE_HEAD_ROWS = 16 };

static bool read_value(const struct capture *capture, const struct csv_row *row, enum field field,
                       double *value, GError **error)
{
    struct csv_cell cell = layout_number_cell(&capture->layout, row, field);

    if (cell_number(cell, capture->mark, value))
        return true;
    *value = NAN;
    return cell_is_missing(cell) || cell_refuse(cell, field_name(field), "a number", error);
}

/* In the file's own unit. */
static bool read_values(const struct capture *capture, const struct csv_row *row, double values[3],
                        GError **error)
{
    bool has_added = capture->layout.columns[FIELD_ADDED_X] != NO_FIELD;

    for (size_t axis = 0; axis < 3; axis++) {
        double added = 0;

        if (!read_value(capture, row, FIELD_X + axis, &values[axis], error) ||
            (has_added && !read_value(capture, row, FIELD_ADDED_X + axis, &added, error)))
            return false;
        values[axis] = has_added ? values[axis] + added : values[axis];
    }
    return true;
}

static size_t decimals_of(struct csv_cell cell, char mark)
{
    const char *at = memchr(cell.text, mark, cell.length);

    return at ? cell.length - (size_t)(at + 1 - cell.text) : 0;
}

static bool settle(struct capture *capture, size_t rows, const struct capture_options *options,
                   GError **error)
{
    g_autofree double(*samples)[3] = g_malloc_n(rows, sizeof *samples);
    size_t count = 0;

    for (size_t i = 0; i < rows; i++) {
        const struct csv_row *row = csv_reader_peek(capture->reader, i);
        size_t decimals = decimals_of(row->cells[row->count - 1], capture->mark);

        /* A sleeping logger writes zeros. */
        if (read_values(capture, row, samples[count], NULL) &&
            fabs(samples[count][0]) + fabs(samples[count][1]) + fabs(samples[count][2]) > 0)
            count++;
        if (!row->is_unfinished)
            capture->last_decimals = i == 0 || decimals == capture->last_decimals ? decimals : 0;
    }
    row_clock_clear(&capture->clock);
    return row_clock_settle(&capture->clock, &capture->layout, capture->reader, rows, options,
                            error) &&
           scale_settle(&capture->scale, &capture->layout, (const double(*)[3])samples, count,
                        capture->clock.rate, options, error);
}

/* A live input is not kept waiting once its first rows leave no doubt. */
static bool settle_from_head(struct capture *capture, const struct capture_options *options,
                             GError **error)
{
    size_t rows = 0;

    for (size_t next_try = LIVE_HEAD_ROWS; rows < HEAD_ROWS; rows++) {
        if (rows >= next_try && csv_reader_would_wait(capture->reader, rows)) {
            if (settle(capture, rows, options, NULL) && capture->clock.rate > 0 &&
                (capture->scale.gravity == GRAVITY_INCLUDED || (double)rows > capture->clock.rate))
                return true;
            next_try = rows + LIVE_HEAD_ROWS;
        }
        if (!csv_reader_peek(capture->reader, rows))
            break;
    }
    return rows > 0 ? settle(capture, rows, options, error) : fail(error, "it has no samples");
}

struct capture *capture_open(struct text_input *input, const struct capture_options *options,
                             GError **error)
{
    OWNED(capture) capture = g_new0(struct capture, 1);

    capture->reader = csv_reader_new(input);
    capture->mark = csv_reader_decimal_mark(capture->reader);
    capture->read_decimals = SIMD_CHOOSE(short_decimals_read);
    capture->last_text = g_string_new(NULL);
    if (!layout_read(&capture->layout, capture->reader, options->columns, error))
        return NULL;
    if (!settle_from_head(capture, options, error)) {
        g_prefix_error(error, "%s: ", csv_reader_name(capture->reader));
        return NULL;
    }
    for (enum field field = FIELD_LABEL; field <= FIELD_VISIT; field++)
        capture->has_texts |= capture->layout.columns[field] != NO_FIELD;
    capture->is_synthetic = cell_says_yes(
        layout_cell(&capture->layout, csv_reader_peek(capture->reader, 0), FIELD_SYNTHETIC));
    return g_steal_pointer(&capture);
}

void capture_close(struct capture *capture)
{
    while (capture) {
        struct capture *gravity = capture->gravity;

        csv_reader_free(capture->reader);
        layout_clear(&capture->layout);
        row_clock_clear(&capture->clock);
        g_string_free(capture->last_text, TRUE);
        g_free(capture);
        capture = gravity;
    }
}

static bool read_text(const struct capture *capture, const struct csv_row *row, enum field field,
                      const char **text, GError **error)
{
    struct csv_cell cell = layout_cell(&capture->layout, row, field);

    *text = cell.length > 0 ? cell_utf8(cell, error) : NULL;
    return *text || cell.length == 0;
}

static bool read_sample(struct capture *capture, const struct csv_row *row, struct sample *sample,
                        GError **error)
{
    const struct layout *layout = &capture->layout;
    double values[3];

    if (!layout_fits(layout, row))
        return fail(error, "the row has %zu cells where %zu are expected", csv_row_width(row),
                    layout->most_cells);
    if (!read_values(capture, row, values, error))
        return false;
    for (size_t axis = 0; axis < 3; axis++) {
        double value = (values[axis] - capture->scale.zero[axis]) * capture->scale.g_per_unit;

        if (fabs(value) > CAPTURE_MAX_G)
            return fail(error, "%s is %g g, past the limit of %g", field_name(FIELD_X + axis),
                        value, CAPTURE_MAX_G);
        sample->values[axis] = (float)value;
    }
    sample->label = sample->subject = sample->visit = NULL;
    return row_clock_read(&capture->clock, row, &sample->time, error) &&
           (!capture->has_texts ||
            (read_text(capture, row, FIELD_LABEL, &sample->label, error) &&
             read_text(capture, row, FIELD_SUBJECT, &sample->subject, error) &&
             read_text(capture, row, FIELD_VISIT, &sample->visit, error)));
}

/* A line can be cut so that what is left of it still reads well. */
static bool looks_cut(const struct capture *capture, const struct csv_row *row)
{
    struct csv_cell last = row->cells[row->count - 1];
    const size_t *columns = capture->layout.columns;

    if (row->count < capture->layout.most_cells)
        return true;
    for (enum field field = FIELD_LABEL; field <= FIELD_VISIT; field++)
        if (columns[field] == row->count - 1)
            return last.length < capture->last_text->len &&
                   g_str_has_prefix(capture->last_text->str, last.text);
    return (last.length == 0 && row->count == capture->layout.most_cells) ||
           decimals_of(last, capture->mark) < capture->last_decimals;
}

/* Comments, other sensors' rows, and the headings again where files were joined. */
static bool is_remark(const struct capture *capture, const struct csv_row *row)
{
    const char *heading = capture->layout.headings[FIELD_X].name;

    return csv_row_is_comment(row) || layout_is_of_other_sensor(&capture->layout, row) ||
           (*heading && strcmp(heading_of(layout_cell(&capture->layout, row, FIELD_X).text).name,
                               heading) == 0);
}

static bool next_own(struct capture *capture, struct sample *sample, GError **error)
{
    for (const struct csv_row *row; (row = csv_reader_next(capture->reader, error));) {
        GError *fault = NULL;
        bool is_read = read_sample(capture, row, sample, &fault);

        if (!is_read && !row->is_unfinished && !is_remark(capture, row)) {
            g_propagate_error(error, fault);
            return csv_reader_locate(capture->reader, row, error);
        }
        if (!is_read)
            g_error_free(fault);
        if (row->is_unfinished && (!is_read || looks_cut(capture, row))) {
            capture->cut_line = row->line;
            continue;
        }
        if (capture->has_texts &&
            strcmp(capture->last_text->str, row->cells[row->count - 1].text) != 0)
            g_string_assign(capture->last_text, row->cells[row->count - 1].text);

        /* A logger of several sensors leaves these empty in the others' rows. */
        if (is_read &&
            !(isnan(sample->values[0]) && isnan(sample->values[1]) && isnan(sample->values[2])))
            return true;
    }
    return false;
}

void capture_add_gravity(struct capture *capture, struct capture *gravity)
{
    capture->gravity = gravity;
    capture->scale.gravity = GRAVITY_INCLUDED;
}

/* The two files share their stamps, except where one has lost a row. */
static bool add_gravity(struct capture *capture, struct sample *sample, GError **error)
{
    struct sample *around = capture->around, next;

    while ((capture->around_count == 0 || around[1].time < sample->time) &&
           next_own(capture->gravity, &next, error)) {
        around[0] = capture->around_count++ ? around[1] : next;
        around[1] = next;
    }

    const struct sample *nearest =
        &around[ABS(around[1].time - sample->time) <= ABS(around[0].time - sample->time)];
    bool is_near = capture->around_count && ABS(nearest->time - sample->time) <= 100 * MILLISECOND;

    for (size_t axis = 0; axis < 3; axis++)
        sample->values[axis] += is_near ? nearest->values[axis] : NAN;
    return !*error;
}

bool capture_next(struct capture *capture, struct sample *sample, GError **error)
{
    return next_own(capture, sample, error) &&
           (!capture->gravity || add_gravity(capture, sample, error));
}
