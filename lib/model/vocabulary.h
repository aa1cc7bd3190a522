/* Numbers the distinct texts of a column. */
#pragma once

#include "stream/block.h"

#define NO_WORD UINT32_MAX

struct vocabulary;

/* Starts with the declared texts, which may be NULL. */
struct vocabulary *vocabulary_new(char *const *declared);
void vocabulary_free(struct vocabulary *vocabulary);

size_t vocabulary_size(const struct vocabulary *vocabulary);

/* The text's number, or NO_WORD if it is NULL or unknown. */
uint32_t vocabulary_find(const struct vocabulary *vocabulary, const char *text);

/* The same, but an unknown text gets the next number. */
uint32_t vocabulary_add(struct vocabulary *vocabulary, const char *text);

/* The declared texts, then the others in order. `*places` maps each number to its place there. */
char **vocabulary_sorted(const struct vocabulary *vocabulary, uint32_t **places);

/* A cell of any type as text, or NULL if it is missing or empty. */
const char *cell_text(const struct block *block, size_t column, size_t row,
                      char buffer[NUMBER_TEXT_SIZE]);
