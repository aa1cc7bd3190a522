/* The options of every stage that fits, as tables for OPTION_GROUP. */
#pragma once

#include "stage/options.h"

/* Fills a struct learner_settings, except for `learner`: some stages take one and some several. */
extern const struct option_spec learner_options[];

/* Fills a struct collector_settings, except for `group`. */
extern const struct option_spec collector_options[];
