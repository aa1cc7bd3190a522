/* Text into markup, as valid UTF-8 that stays text. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* The format is markup, and the arguments are escaped. */
void html_printf(FILE *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

void html_text(FILE *out, const char *text);

/* Formatted text, escaped, between two pieces of markup. */
void html_element(FILE *out, const char *open, const char *close, const char *format,
                  va_list arguments) G_GNUC_PRINTF(4, 0);
