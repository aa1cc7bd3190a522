#include "model/vocabulary.h"

#include <stdlib.h>
#include <string.h>

struct vocabulary {
    GPtrArray *texts;
    GHashTable *numbers; /* from text to its number plus 1 */
    size_t declared;
};

struct vocabulary *vocabulary_new(char *const *declared)
{
    struct vocabulary *vocabulary = g_new(struct vocabulary, 1);

    vocabulary->texts = g_ptr_array_new_with_free_func(g_free);
    vocabulary->numbers = g_hash_table_new(g_str_hash, g_str_equal);
    for (; declared && *declared; declared++)
        vocabulary_add(vocabulary, *declared);
    vocabulary->declared = vocabulary->texts->len;
    return vocabulary;
}

void vocabulary_free(struct vocabulary *vocabulary)
{
    if (!vocabulary)
        return;
    g_hash_table_unref(vocabulary->numbers);
    g_ptr_array_unref(vocabulary->texts);
    g_free(vocabulary);
}

size_t vocabulary_size(const struct vocabulary *vocabulary)
{
    return vocabulary->texts->len;
}

uint32_t vocabulary_find(const struct vocabulary *vocabulary, const char *text)
{
    return text ? GPOINTER_TO_UINT(g_hash_table_lookup(vocabulary->numbers, text)) - 1 : NO_WORD;
}

uint32_t vocabulary_add(struct vocabulary *vocabulary, const char *text)
{
    uint32_t number = vocabulary_find(vocabulary, text);

    if (number != NO_WORD || !text)
        return number;

    char *copy = g_strdup(text);

    g_ptr_array_add(vocabulary->texts, copy);
    g_hash_table_insert(vocabulary->numbers, copy, GUINT_TO_POINTER(vocabulary->texts->len));
    return vocabulary->texts->len - 1;
}

/* Not the locale's order, which would make a model depend on the machine. It puts 2 before 10. */
static int compare_texts(const void *a, const void *b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

char **vocabulary_sorted(const struct vocabulary *vocabulary, uint32_t **places)
{
    size_t count = vocabulary->texts->len;
    char **texts = g_new0(char *, count + 1);

    for (size_t i = 0; i < count; i++)
        texts[i] = g_strdup(vocabulary->texts->pdata[i]);
    qsort(texts + vocabulary->declared, count - vocabulary->declared, sizeof *texts, compare_texts);
    *places = g_new(uint32_t, count + 1);
    for (size_t i = 0; i < count; i++)
        (*places)[vocabulary_find(vocabulary, texts[i])] = (uint32_t)i;
    return texts;
}

const char *cell_text(const struct block *block, size_t column, size_t row,
                      char buffer[NUMBER_TEXT_SIZE])
{
    if (block->header->columns[column].type == COLUMN_TEXT) {
        const char *text = block_text(block, column, row);

        return text && *text ? text : NULL;
    }

    size_t length = block_format_number(block, column, row, 0, buffer);

    buffer[length] = '\0';
    return length ? buffer : NULL;
}
