/* Totals as rows of a table and as charts. */
#pragma once

#include <stdio.h>

#include "episode/totals.h"

#define RATES_COUNT_HEADINGS "Episodes", "Episodes per hour", "Minutes", "Minutes per hour"
#define RATES_HEADINGS "Observed", RATES_COUNT_HEADINGS

/* The cells under those headings. */
void rates_count_cells(FILE *out, struct totals totals);
void rates_cells(FILE *out, struct totals totals);

/* Minutes, with enough decimals that a single episode shows. */
void rates_minutes_cell(FILE *out, struct totals totals);

void duration_cell(FILE *out, int64_t duration);

/* Episodes and minutes per observed hour, side by side. */
void rates_charts(FILE *out, const struct totals *series, const char *const *names, size_t count);
