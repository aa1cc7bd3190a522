/* cmocka, with the headers that it needs before it. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#undef fail /* base/error.h has its own */
#undef fail_msg

#include "base/error.h"

#define assert_near(got, wanted, tolerance)                                                        \
    unit_assert_near(got, wanted, tolerance, __FILE__, __LINE__)

static inline void unit_assert_near(double got, double wanted, double tolerance, const char *file,
                                    int line)
{
    if (!(fabs(got - wanted) <= tolerance)) {
        print_error("%.17g is not within %g of %.17g\n", got, tolerance, wanted);
        _fail(file, line);
    }
}

/* The error is set and its message holds the text. Clears the error. */
#define assert_error(error, text) unit_assert_error(error, text, __FILE__, __LINE__)

static inline void unit_assert_error(GError **error, const char *text, const char *file, int line)
{
    if (!*error || !strstr((*error)->message, text)) {
        print_error("'%s' does not say '%s'\n", *error ? (*error)->message : "no error", text);
        _fail(file, line);
    }
    g_clear_error(error);
}
