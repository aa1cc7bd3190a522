/* Text values by name, kept in name order so that everything written from them repeats. */
#pragma once

#include <glib.h>
#include <stdbool.h>

GTree *attributes_new(void);
GTree *attributes_copy(GTree *attributes);

/* A NULL value removes the name. */
void attributes_set(GTree *attributes, const char *name, const char *value);
void attributes_set_real(GTree *attributes, const char *name, double value);

/* NULL where the name is absent. */
const char *attributes_get(GTree *attributes, const char *name);

/* NaN where the name is absent or holds no number. */
double attributes_get_real(GTree *attributes, const char *name);

/* The first name whose values differ, or NULL. */
const char *attributes_difference(GTree *a, GTree *b);
