/* The section of a page that shows an evaluation. */
#pragma once

#include "evaluate/evaluation.h"

void report_evaluation(FILE *out, const struct evaluation *evaluation);
