/* Decimal numbers to and from text: exact, and several times faster than strtod and printf. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NUMBER_TEXT_SIZE 40

/* The whole text must be one finite number, such as -1.5 or 3,5E-1; `mark` is its decimal mark.
 * The result is the nearest double. */
bool number_parse(const char *text, size_t length, char mark, double *value);

/* The number times 10^shift, to the nearest integer: shift 9 reads seconds as nanoseconds without
 * the rounding of a double. False if it does not fit. */
bool number_parse_scaled(const char *text, size_t length, char mark, int shift, int64_t *value);

/* Each writes text that reads back as the same value, with no needless digits, and returns its
 * length. */
size_t number_format_float(char text[NUMBER_TEXT_SIZE], float value);
size_t number_format_double(char text[NUMBER_TEXT_SIZE], double value);

/* value / 10^shift, exactly. */
size_t number_format_scaled(char text[NUMBER_TEXT_SIZE], int64_t value, int shift);
