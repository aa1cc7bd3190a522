/* Texts in byte order. */
#pragma once

#include <string.h>

/* For the keys of a GTree. */
static inline int order_text_keys(const void *a, const void *b, void *unused)
{
    return strcmp(a, b);
}

/* For sorting an array of texts. */
static inline int order_text_items(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}
