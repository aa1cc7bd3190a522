#include "report/html.h"

static void put_valid(FILE *out, const char *markup)
{
    g_autofree char *valid = g_utf8_make_valid(markup, -1);

    fputs(valid, out);
}

void html_printf(FILE *out, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);

    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);

    va_end(arguments);
    put_valid(out, markup);
}

void html_text(FILE *out, const char *text)
{
    g_autofree char *markup = g_markup_escape_text(text, -1);

    put_valid(out, markup);
}

void html_element(FILE *out, const char *open, const char *close, const char *format,
                  va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);

    fputs(open, out);
    html_text(out, text);
    fputs(close, out);
}
