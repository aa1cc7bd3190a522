/* One HTML page that needs no script and no network. Every text given to these functions, and to
 * those of report/table.h and report/chart.h, is plain text: they escape it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* `subtitle` may be NULL. */
void page_begin(FILE *out, const char *title, const char *subtitle);

/* Marks a page that rests on synthetic data, by its stream's attributes, or on a stream
 * that failed (`failure` is NULL for a whole one). */
void page_caveats(FILE *out, GTree *attributes, const char *failure);

/* A box that the reader must not miss. */
void page_notice(FILE *out, const char *heading, const char *text);

/* Level 2 starts a section, and 3 a part of one. */
void page_heading(FILE *out, int level, const char *text);

/* A heading of level 2 that starts a new sheet of paper. */
void page_chapter(FILE *out, const char *text);

void page_paragraph(FILE *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
void page_small_print(FILE *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* What stands between these two is laid out in a row, as far as the screen is wide enough. */
void page_row_begin(FILE *out);
void page_row_end(FILE *out);

/* A headline figure, for a row. `note` may be NULL. */
void page_tile(FILE *out, const char *label, const char *note, const char *value_format, ...)
    G_GNUC_PRINTF(4, 5);

/* What stands between these two opens on a click, and prints only when open. */
void page_fold_begin(FILE *out, const char *summary, bool open);
void page_fold_end(FILE *out);

/* Writes the footer. `provenance` holds each stage's attributes, as in a header, or is NULL. */
void page_end(FILE *out, GPtrArray *provenance);
