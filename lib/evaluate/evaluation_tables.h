/* An evaluation's tables, laid out once for plain text and for the page. */
#pragma once

#include "evaluate/evaluation.h"

/* Each is a list of rows, the headings first; a row is a list of texts that ends in NULL. */
GPtrArray *overall_table(const struct scores *scores);
GPtrArray *class_table(const struct evaluation *evaluation, const struct scores *scores,
                       bool all_intervals);
GPtrArray *comparison_table(const struct evaluation *evaluation);

/* NULL unless units are worth listing: they are named, and have several rows. */
GPtrArray *unit_table(const struct evaluation *evaluation, const struct scores *scores);
