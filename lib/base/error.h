/* Failures travel as a GError whose code decides the exit status. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "base/owned.h"

enum error_code {
    ERROR_DATA = 1,  /* bad data or a failure of the machine */
    ERROR_USAGE = 2, /* a bad command line */
    ERROR_CLOSED,    /* whoever read our output has left */
};

void error_set(GError **error, enum error_code code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Set the error and yield false, for `return fail(error, ...)`. They are macros so that the
 * compiler and the analyser can see the false. */
#define fail(error, ...) (error_set(error, ERROR_DATA, __VA_ARGS__), error_false())
#define fail_usage(error, ...) (error_set(error, ERROR_USAGE, __VA_ARGS__), error_false())

static inline bool error_false(void)
{
    return false;
}

/* Untrusted text made safe to quote in a message: short, valid UTF-8, no control characters. */
char *error_excerpt(const char *text, size_t length);
