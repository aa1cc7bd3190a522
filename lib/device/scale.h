/* What an accelerometer file's values mean: their unit, their zero, and whether gravity is in them.
 */
#pragma once

#include "device/capture_options.h"
#include "device/layout.h"

struct scale {
    double zero[3];
    double g_per_unit;
    enum gravity gravity;
};

/* From the options, the headings, the device and the size of gravity in the first samples. */
bool scale_settle(struct scale *scale, const struct layout *layout, const double (*samples)[3],
                  size_t count, double rate, const struct capture_options *options, GError **error);
