/* A table in plain text, with its columns lined up: the first to the left, the rest to the right.
 */
#pragma once

#include <glib.h>
#include <stdio.h>

#include "base/owned.h"

struct grid;

struct grid *grid_new(void);
void grid_free(struct grid *grid);
DEFINE_OWNED(grid, grid_free)

/* Starts a row with its name. Control characters in any cell are shown as '?'. */
void grid_row(struct grid *grid, const char *name);
void grid_cell(struct grid *grid, const char *format, ...) G_GNUC_PRINTF(2, 3);

void grid_write(FILE *out, const struct grid *grid);

/* A paragraph, made as harmless and wrapped at 80 columns. */
void text_paragraph(FILE *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
