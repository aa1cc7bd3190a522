#include "report/page.h"

#include <string.h>

#include "base/attributes.h"
#include "base/version.h"
#include "report/html.h"

/* The style sheet is part of the program, so a report never depends on an installed file. */
extern const char page_style[];
__asm__(".pushsection .rodata\n"
        "page_style: .incbin \"lib/report/page.css\"\n"
        ".byte 0\n"
        ".popsection");

void page_begin(FILE *out, const char *title, const char *subtitle)
{
    html_printf(out,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<meta http-equiv=\"Content-Security-Policy\" "
                "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
                "<title>%s%s%s</title>\n",
                title, subtitle ? " · " : "", subtitle ? subtitle : "");
    fprintf(out, "<style>\n%s</style>\n</head>\n<body>\n", page_style);
    fputs("<svg class=\"patterns\" aria-hidden=\"true\">"
          "<pattern id=\"hatched\" width=\"6\" height=\"6\" patternUnits=\"userSpaceOnUse\">"
          "<rect width=\"6\" height=\"6\"/><path d=\"M-1 1l2-2M0 6L6 0M5 7l2-2\"/></pattern>"
          "<pattern id=\"dotted\" width=\"6\" height=\"6\" patternUnits=\"userSpaceOnUse\">"
          "<rect width=\"6\" height=\"6\"/><circle cx=\"3\" cy=\"3\" r=\"1\"/></pattern></svg>\n",
          out);
    html_printf(out, "<header><h1>%s</h1><p>%s</p></header>\n<main>\n", title,
                subtitle ? subtitle : "");
}

void page_notice(FILE *out, const char *heading, const char *text)
{
    html_printf(out, "<p class=\"notice\"><strong>%s</strong> %s</p>\n", heading, text);
}

void page_caveats(FILE *out, GTree *attributes, const char *failure)
{
    if (attributes_get(attributes, "synthetic"))
        page_notice(out, "Synthetic data.",
                    "The recording, or the data that the model learned from, was made by a "
                    "computer. Do not read these figures as a real person's.");
    if (failure) {
        g_autofree char *text = g_strdup_printf(
            "The measurement stopped early, and this page shows only what came before (%s).",
            failure);

        page_notice(out, "Partial result.", text);
    }
}

void page_heading(FILE *out, int level, const char *text)
{
    html_printf(out, "<h%d>%s</h%d>\n", level, text, level);
}

void page_chapter(FILE *out, const char *text)
{
    html_printf(out, "<h2 class=\"chapter\">%s</h2>\n", text);
}

void page_paragraph(FILE *out, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    html_element(out, "<p>", "</p>\n", format, arguments);
    va_end(arguments);
}

void page_small_print(FILE *out, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    html_element(out, "<p class=\"small\">", "</p>\n", format, arguments);
    va_end(arguments);
}

void page_row_begin(FILE *out)
{
    fputs("<div class=\"row\">\n", out);
}

void page_row_end(FILE *out)
{
    fputs("</div>\n", out);
}

void page_tile(FILE *out, const char *label, const char *note, const char *value_format, ...)
{
    va_list arguments;

    html_printf(out, "<dl class=\"tile\"><dt>%s</dt>", label);
    va_start(arguments, value_format);
    html_element(out, "<dd>", "</dd>", value_format, arguments);
    va_end(arguments);
    html_printf(out, "<dd class=\"small\">%s</dd></dl>\n", note ? note : "");
}

void page_fold_begin(FILE *out, const char *summary, bool open)
{
    html_printf(out, "<details%s><summary>%s</summary>\n", open ? " open" : "", summary);
}

void page_fold_end(FILE *out)
{
    fputs("</details>\n", out);
}

static gboolean write_stage_fact(void *name, void *value, void *out)
{
    if (!g_strv_contains((const char *[]){ "stage", "options", NULL }, name) &&
        (strcmp(name, "version") != 0 || strcmp(value, ETHODUCT_VERSION) != 0))
        html_printf(out, " <span>%s %s</span>", (char *)name, (char *)value);
    return FALSE;
}

void page_end(FILE *out, GPtrArray *provenance)
{
    fputs("</main>\n<footer>\n<p>These results are measurements, not diagnoses.</p>\n"
          "<p class=\"small\">Made with ethoduct " ETHODUCT_VERSION ".</p>\n<ol class=\"small\">\n",
          out);
    for (guint i = 0; provenance && i < provenance->len; i++) {
        const char *stage = attributes_get(provenance->pdata[i], "stage");
        const char *options = attributes_get(provenance->pdata[i], "options");

        html_printf(out, "<li><code>%s %s</code>", stage ? stage : "?", options ? options : "");
        g_tree_foreach(provenance->pdata[i], write_stage_fact, out);
        fputs("</li>\n", out);
    }
    fputs("</ol>\n</footer>\n</body>\n</html>\n", out);
}
