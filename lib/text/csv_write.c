#include "text/csv_write.h"

#include <csv.h>
#include <glib.h>
#include <string.h>

#include "text/number.h"

static bool looks_like_formula(const char *text)
{
    const char *start = text + strspn(text, " \t\r\n");
    double unused;

    return *start && strchr("=+-@", *start) && !number_parse(text, strlen(text), '.', &unused);
}

void csv_write_text(FILE *out, const char *text)
{
    g_autofree char *guarded = looks_like_formula(text) ? g_strconcat("'", text, NULL) : NULL;
    const char *cell = guarded ? guarded : text;
    size_t length = strlen(cell);

    /* A spreadsheet may split at semicolons or tabs, and readers trim bare cells. */
    if (strpbrk(cell, ",;\t\"\r\n") || (length > 0 && (*cell == ' ' || cell[length - 1] == ' ')))
        csv_fwrite(out, cell, length);
    else
        fputs_unlocked(cell, out);
}
