#include "base/error.h"

enum { EXCERPT_BYTES = 60 };

void error_set(GError **error, enum error_code code, const char *format, ...)
{
    va_list arguments;

    if (!error || *error) /* the first failure is the cause */
        return;
    va_start(arguments, format);
    *error =
        g_error_new_valist(g_quark_from_static_string("ethoduct"), (int)code, format, arguments);
    va_end(arguments);
}

char *error_excerpt(const char *text, size_t length)
{
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)MIN(length, EXCERPT_BYTES));
    GString *excerpt = g_string_new(NULL);

    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);

        g_string_append_unichar(excerpt, g_unichar_iscntrl(letter) ? '?' : letter);
    }
    if (length > EXCERPT_BYTES)
        g_string_append(excerpt, "...");
    return g_string_free(excerpt, FALSE);
}
