/* The links of the rigs that are running, read from their boards. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

/* Watches for `period` and reports, as a table or a line of JSON for each link. `which` is a
 * pipeline's name or the process number of its run; NULL takes all that this user may see. */
bool status_report(FILE *out, const char *which, int64_t period, bool as_json, GError **error);
