/* Text cells of a CSV file. */
#pragma once

#include <stdio.h>

/* Starts the last line of a file that was written from a failed stream. */
#define CSV_PARTIAL_MARK "# PARTIAL:"

/* Quoted where needed. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
void csv_write_text(FILE *out, const char *text);
