/* A stream as a readable table, for a terminal. */
#pragma once

#include <stdio.h>

#include "stream/frame.h"

struct table_view;

/* A terminal must be standard output. Columns that do not fit are left out, and counted in a
 * note. */
struct table_view *table_view_new(FILE *out, bool on_terminal);
void table_view_free(struct table_view *view);

void table_view_show(struct table_view *view, const struct frame *frame);
