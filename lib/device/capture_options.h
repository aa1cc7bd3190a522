/* What users can say about an accelerometer file that it does not say itself. */
#pragma once

#include "stage/options.h"

enum time_unit { TIME_UNIT_UNKNOWN, TIME_UNIT_S, TIME_UNIT_MS, TIME_UNIT_US, TIME_UNIT_NS };

extern const char *const time_unit_names[];

struct capture_options {
    int unit;    /* enum acceleration_unit */
    int gravity; /* enum gravity */
    double counts_per_g;
    const char *zero;
    const char *columns;
    int time_unit;
    int date_order;
    const char *zone;
    double rate;
    const char *subject, *visit;
};

/* What can be judged without a file. */
bool capture_options_check(const struct capture_options *options, GError **error);

/* For an OPTION_GROUP. */
extern const struct option_spec capture_option_specs[];
