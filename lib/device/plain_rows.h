/* The fast way through a capture: nearly every row differs from the one before only in its numbers.
 */
#pragma once

#include "device/capture.h"

struct plain_rows {
    int64_t times[SHORT_DECIMALS];
    float values[3][SHORT_DECIMALS];
};

/* Straight after capture_next gave `last`, reads on through the rows that are at hand, whole, and
 * have its label, subject and visit. Returns how many; any other row is left for capture_next. */
size_t plain_rows_read(struct capture *capture, const struct sample *last, struct plain_rows *out);
