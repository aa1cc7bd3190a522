/* Regular expressions (PCRE) over any bytes, ignoring case. */
#pragma once

#include <stdbool.h>

/* A NULL pattern matches everything. */
bool pattern_matches(const char *pattern, const char *text);

/* The first group's text; NULL without a match, or for a NULL pattern. */
char *pattern_find(const char *pattern, const char *text);
