/* Dates and times of day as devices, people and spreadsheets write them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum date_order { DATE_ORDER_UNKNOWN, DATE_ORDER_DMY, DATE_ORDER_MDY };

/* The choices of a --date-order option, in the enum's order. */
extern const char *const date_order_names[];

struct stamp {
    int64_t wall;   /* see zone.h; without a date, the time since midnight */
    int64_t offset; /* ahead of UTC, if has_offset */
    bool has_date, has_time, has_offset;
    bool has_two_parts; /* 12:30 is read as hours and minutes, but could be minutes and seconds */
    bool ambiguous;     /* 01/02/2024 in an unknown order; `wall` then means nothing */
    enum date_order order; /* what a date such as 25/01/2024 proves about the others */
};

/* Reads 2024-01-25T10:48:34.425+01:00, 25.01.2024 10:48, 1/25/24 2:48:34 PM, 25 Jan 2024,
 * 10:48:34:425 and their like. */
bool stamp_parse(const char *text, size_t length, enum date_order order, struct stamp *stamp);

/* Fails, naming the date and the option that settles it. */
bool stamp_refuse_ambiguous(const char *text, GError **error);
