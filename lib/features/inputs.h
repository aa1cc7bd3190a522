/* Tells from the names of signals what a family of features reads. */
#pragma once

#include "features/family.h"

/* One signal, or a sensor: three signals named PREFIXx, PREFIXy and PREFIXz. */
struct feature_input {
    size_t signals[SENSOR_AXES];
    char *prefix; /* of its features' names */
    int right;    /* for the left one of a pair, the other's index; else -1 */
};

/* Each returns an array of struct feature_input. `names` ends in NULL. */
GArray *inputs_of_signals(const char *const *names);
GArray *inputs_of_sensors(const char *const *names);

/* Pairs sensors whose prefixes differ only in "left" and "right", in any case, and puts "larger"
 * and "smaller" in those words' place. */
void inputs_pair_sides(GArray *sensors);
