/* Tallies as rows of a table and as charts. */
#pragma once

#include <stdio.h>

#include "episode/tally.h"

#define TALLY_COUNT_HEADINGS "Episodes", "Episodes per hour", "Minutes", "Minutes per hour"
#define TALLY_HEADINGS "Observed", TALLY_COUNT_HEADINGS

/* The cells under those headings. */
void tally_count_cells(FILE *out, struct tally tally);
void tally_cells(FILE *out, struct tally tally);

/* Minutes, with enough decimals that a single episode shows. */
void tally_minutes_cell(FILE *out, struct tally tally);

void duration_cell(FILE *out, int64_t duration);

/* Episodes and minutes per observed hour, side by side. */
void tally_charts(FILE *out, const struct tally *tallies, const char *const *names, size_t count);
