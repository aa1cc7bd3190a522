/* A time in a recording, as a user gives it. */
#pragma once

#include "base/error.h"
#include "stream/segment.h"

struct moment {
    enum { MOMENT_NONE, MOMENT_EXACT, MOMENT_WALL, MOMENT_ELAPSED } kind;
    int64_t value;
};

/* A date with or without a time, a duration from the start, or seconds as in the column t. NULL is
 * no moment. */
bool moment_parse(const char *option, const char *text, struct moment *moment, GError **error);

/* On the clock of the recording's first segment, whose data begin at `start`. */
int64_t moment_resolve(struct moment moment, const struct segment *segment, int64_t start,
                       int64_t if_none);
