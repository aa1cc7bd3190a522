/* One YAML document, loaded within limits, and its nodes read with errors that give the line. */
#pragma once

#include <yaml.h>

#include "pipeline/pipeline.h"

struct document {
    const char *file;
    yaml_document_t yaml;
};

struct document *document_load(const char *path, GError **error);
void document_free(struct document *document);
DEFINE_OWNED(document, document_free)

struct place document_place(const struct document *document, const yaml_node_t *node);

/* Nothing, ~ or null. */
bool document_is_null(const yaml_node_t *node);

/* NULL with an error unless the node is a single value. `what` names it. */
const char *document_text(const struct document *document, const yaml_node_t *node,
                          const char *what, GError **error);

/* A list's items. Null has none, and anything else is a list of itself. */
size_t document_item_count(const yaml_node_t *node);
yaml_node_t *document_item(struct document *document, yaml_node_t *node, size_t index);

struct document_entry {
    const char *key;
    yaml_node_t *value;
    struct place place;
};

/* A mapping's entries in order, each key once, and one of `keys` unless that is NULL. */
GArray *document_entries(struct document *document, const yaml_node_t *node, const char *what,
                         const char *const *keys, GError **error);

static inline const struct document_entry *document_entry_at(const GArray *entries, size_t index)
{
    return (const struct document_entry *)(void *)entries->data + index;
}

const struct document_entry *document_find(const GArray *entries, const char *key);
