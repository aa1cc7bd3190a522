#include "text/spellings.h"

GHashTable *spellings_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

const char *spellings_unify(GHashTable *spellings, const char *text)
{
    g_autofree char *key = g_utf8_strlen(text, -1) > 1 ? g_utf8_casefold(text, -1) : g_strdup(text);
    char *first = g_hash_table_lookup(spellings, key);

    if (!first) {
        first = g_strdup(text);
        g_hash_table_insert(spellings, g_steal_pointer(&key), first);
    }
    return first;
}
