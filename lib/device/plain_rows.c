#include "device/plain_rows.h"

#include <math.h>

#include "text/duration.h"

/* Each pass takes one column, and returns how many of the rows it could read. */

static size_t count_alike(const struct capture *capture, const struct sample *last,
                          const struct csv_row *rows, size_t count)
{
    const struct layout *layout = &capture->layout;
    const char *texts[] = { last->label, last->subject, last->visit };
    size_t whole = 0;

    while (whole < count && !rows[whole].is_unfinished && layout_fits(layout, &rows[whole]))
        whole++;
    for (enum field field = FIELD_LABEL; field <= FIELD_VISIT; field++) {
        const char *text = texts[field - FIELD_LABEL] ? texts[field - FIELD_LABEL] : "";

        for (size_t i = 0; layout->columns[field] != NO_FIELD && i < whole; i++)
            if (strcmp(layout_cell(layout, &rows[i], field).text, text) != 0)
                whole = i;
    }
    return whole;
}

static size_t read_axis(const struct capture *capture, size_t axis, const struct csv_row *rows,
                        size_t count, float *values)
{
    double zero = capture->scale.zero[axis], g_per_unit = capture->scale.g_per_unit;
    struct short_decimals numbers;

    capture->read_decimals(rows, count, capture->layout.columns[FIELD_X + axis], capture->mark,
                           &numbers);
    for (size_t i = 0; i < count; i++) {
        double value = (numbers.quotients[i] - zero) * g_per_unit;

        if (G_UNLIKELY(!(fabs(value) <= CAPTURE_MAX_G))) {
            if (!cell_number(layout_number_cell(&capture->layout, &rows[i], FIELD_X + axis),
                             capture->mark, &numbers.quotients[i]))
                return i;
            value = (numbers.quotients[i] - zero) * g_per_unit;
            if (fabs(value) > CAPTURE_MAX_G)
                return i;
        }
        values[i] = (float)value;
    }
    return count;
}

static size_t read_times(struct capture *capture, const struct csv_row *rows, size_t count,
                         int64_t *times)
{
    /* A clock of bare numbers keeps no state, so it need not see every row. */
    bool is_bare =
        capture->clock.form == TIME_NUMBERS && capture->layout.columns[FIELD_ANCHOR] == NO_FIELD;
    double per_unit = pow(10, capture->clock.shift), limit = (double)TIME_LIMIT / per_unit;
    struct short_decimals numbers;

    if (is_bare)
        capture->read_decimals(rows, count, capture->layout.columns[FIELD_T], capture->mark,
                               &numbers);
    for (size_t i = 0; i < count; i++)
        if (is_bare && fabs(numbers.quotients[i]) < limit && numbers.divisors[i] <= per_unit)
            times[i] = (int64_t)numbers.digits[i] * (int64_t)(per_unit / numbers.divisors[i]);
        else if (!row_clock_read(&capture->clock, &rows[i], &times[i], NULL))
            return i;
    return count;
}

size_t plain_rows_read(struct capture *capture, const struct sample *last, struct plain_rows *out)
{
    const struct csv_row *rows;
    size_t count = csv_reader_at_hand(capture->reader, &rows);

    if (capture->gravity || capture->layout.columns[FIELD_ADDED_X] != NO_FIELD)
        return 0;

    /* After an odd row more are likely, and each would waste the earlier passes. */
    size_t tried = MIN(count, MIN(2 * capture->last_run + 1, SHORT_DECIMALS));

    count = count_alike(capture, last, rows, tried);
    for (size_t axis = 0; axis < 3; axis++)
        count = read_axis(capture, axis, rows, count, out->values[axis]);
    count = read_times(capture, rows, count, out->times);
    capture->last_run = count < tried ? count : MAX(count, capture->last_run);
    csv_reader_skip(capture->reader, count);
    return count;
}
