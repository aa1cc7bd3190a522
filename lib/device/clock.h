/* The times of an accelerometer file's rows: what form, unit and clock they have, and reading them.
 */
#pragma once

#include "device/capture_options.h"
#include "device/layout.h"
#include "stream/segment.h"
#include "text/stamp.h"

enum time_form { TIME_NUMBERS, TIME_STAMPS, TIME_COUNTED };

struct row_clock {
    enum time_form form;
    enum clock_kind kind;
    double rate;
    char *zone_name; /* or NULL */

    const struct layout *layout;
    char mark;
    int shift; /* decimal places from the column's unit to nanoseconds */
    enum date_order order;
    GTimeZone *zone;
    int64_t offset; /* added to what the column says */
    int64_t count, last_reading, last_time;
};

/* Settles the clock from the reader's next `rows` rows, which stay unread. */
bool row_clock_settle(struct row_clock *clock, const struct layout *layout,
                      struct csv_reader *reader, size_t rows, const struct capture_options *options,
                      GError **error);

/* Rows must come in order. */
bool row_clock_read(struct row_clock *clock, const struct csv_row *row, int64_t *time,
                    GError **error);

void row_clock_clear(struct row_clock *clock);
