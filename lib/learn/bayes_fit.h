/* What naive Bayes and the Bayesian network share. */
#pragma once

#include "learn/bayes.h"
#include "learn/fit.h"

/* Gives the table a state for each value of a nominal feature. */
bool table_cut_nominal(struct fit *fit, struct table_factor *table);

/* Writes table_context for each of the fit's rows. */
void table_read(const struct fit *fit, const struct table_factor *table, uint16_t *contexts);

/* Adds the rows to counts[(parent's context * own contexts + own context) * classes + class].
 * `parent` is NULL for context 0. */
void table_count(const struct fit *fit, const struct table_factor *table, const uint16_t *own,
                 const uint16_t *parent, uint32_t *counts);

/* Estimates the table's `logs`, as if each cell had `prior` rows more. */
bool table_estimate(struct fit *fit, struct table_factor *table, const uint16_t *own,
                    const uint16_t *parent, double prior);
