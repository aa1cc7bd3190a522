#pragma once

#include <jansson.h>
#include <stdint.h>

/* An array of the first `most` texts, or of those before a NULL. */
static inline json_t *json_texts(const char *const *texts, size_t most)
{
    json_t *list = json_array();

    for (size_t i = 0; i < most && texts[i]; i++)
        json_array_append_new(list, json_string(texts[i]));
    return list;
}
