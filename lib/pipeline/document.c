#include "pipeline/document.h"

#include <string.h>

#include "text/input.h"

enum { MAX_BYTES = 256 << 10, MAX_DEPTH = 8, MAX_ALIASES = 1024 };

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_parser_t, yaml_parser_delete)

static void start_parser(yaml_parser_t *parser, struct bytes text)
{
    if (!yaml_parser_initialize(parser))
        g_error("out of memory");
    yaml_parser_set_input_string(parser, text.size ? text.data : (const uint8_t *)"", text.size);
}

static bool refuse_syntax(const yaml_parser_t *parser, const char *file, struct bytes text,
                          GError **error)
{
    struct place place = { file, parser->problem_mark.line + 1 };
    const char *problem = parser->problem ? parser->problem : "out of memory";
    const char *mend = "";

    if (parser->error == YAML_READER_ERROR)
        for (size_t i = 0; i < MIN(parser->problem_offset, text.size); i++)
            place.line += text.data[i] == '\n';
    if (memmem(text.data, text.size, "\u00a0", strlen("\u00a0")))
        mend = "; the file has non-breaking spaces, which must be plain ones";
    else if (strstr(problem, "cannot start any token") || strstr(problem, "tab character"))
        mend = "; indent with spaces, not tabs, and quote a value that starts with % or @";
    else if (strstr(problem, "mapping values are not allowed"))
        mend = "; check the indentation, and quote a value that holds ': '";
    else if (strstr(problem, "did not find expected key"))
        mend = "; check the indentation, and put a value that starts with a quote wholly in quotes";
    return fail_at(error, place, "this is not valid YAML: %s%s", problem, mend);
}

/* Comes before loading, whose time grows with the square of the nesting and of the anchors. */
static bool check_limits(const char *file, struct bytes text, GError **error)
{
    g_auto(yaml_parser_t) parser;
    size_t depth = 0, aliases = 0, documents = 0;

    start_parser(&parser, text);
    for (yaml_event_t event; yaml_parser_parse(&parser, &event);) {
        yaml_event_type_t type = event.type;
        struct place place = { file, event.start_mark.line + 1 };
        bool opens = type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;

        /* These events all start with their anchor. */
        if (opens || type == YAML_SCALAR_EVENT || type == YAML_ALIAS_EVENT)
            aliases += event.data.alias.anchor != NULL;
        depth += opens;
        depth -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
        documents += type == YAML_DOCUMENT_START_EVENT;
        yaml_event_delete(&event);
        if (depth > MAX_DEPTH)
            return fail_at(error, place, "nested deeper than the limit of %d levels", MAX_DEPTH);
        if (aliases > MAX_ALIASES)
            return fail_at(error, place, "over the limit of %d anchors and aliases", MAX_ALIASES);
        if (documents > 1)
            return fail_at(error, place, "a second document starts; a file holds one pipeline");
        if (type == YAML_STREAM_END_EVENT)
            return documents == 1 || fail_usage(error, "%s: the file is empty", file);
    }
    return refuse_syntax(&parser, file, text, error);
}

struct document *document_load(const char *path, GError **error)
{
    OWNED(text_input) input = text_input_open(path, (struct input_watch){ 0 }, error);

    if (!input || !text_input_hold(input, MAX_BYTES + 1, error))
        return NULL;

    struct bytes text = text_input_held(input);

    if (text.size > MAX_BYTES) {
        fail_usage(error, "%s: over the limit of %d KiB for a pipeline file", path,
                   MAX_BYTES >> 10);
        return NULL;
    }
    if (!check_limits(path, text, error))
        return NULL;

    g_autofree struct document *document = g_new0(struct document, 1);
    g_auto(yaml_parser_t) parser;

    document->file = g_intern_string(path);
    start_parser(&parser, text);
    if (yaml_parser_load(&parser, &document->yaml))
        return g_steal_pointer(&document);
    refuse_syntax(&parser, path, text, error);
    return NULL;
}

void document_free(struct document *document)
{
    yaml_document_delete(&document->yaml);
    g_free(document);
}

struct place document_place(const struct document *document, const yaml_node_t *node)
{
    return (struct place){ document->file, node->start_mark.line + 1 };
}

bool document_is_null(const yaml_node_t *node)
{
    static const char *const spellings[] = { "", "~", "null", "Null", "NULL", NULL };

    return node->type == YAML_SCALAR_NODE && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           g_strv_contains(spellings, (const char *)node->data.scalar.value);
}

const char *document_text(const struct document *document, const yaml_node_t *node,
                          const char *what, GError **error)
{
    if (node->type != YAML_SCALAR_NODE)
        fail_at(error, document_place(document, node), "%s must be a single value, not a %s", what,
                node->type == YAML_MAPPING_NODE ? "mapping" : "list");
    else if (strlen((const char *)node->data.scalar.value) != node->data.scalar.length)
        fail_at(error, document_place(document, node), "%s holds a null character", what);
    else
        return (const char *)node->data.scalar.value;
    return NULL;
}

size_t document_item_count(const yaml_node_t *node)
{
    if (node->type != YAML_SEQUENCE_NODE)
        return !document_is_null(node);
    return (size_t)(node->data.sequence.items.top - node->data.sequence.items.start);
}

yaml_node_t *document_item(struct document *document, yaml_node_t *node, size_t index)
{
    if (node->type != YAML_SEQUENCE_NODE)
        return node;
    return yaml_document_get_node(&document->yaml, node->data.sequence.items.start[index]);
}

const struct document_entry *document_find(const GArray *entries, const char *key)
{
    for (size_t i = 0; i < entries->len; i++)
        if (strcmp(document_entry_at(entries, i)->key, key) == 0)
            return document_entry_at(entries, i);
    return NULL;
}

static bool check_key(const struct document_entry *entry, const GArray *earlier, const char *what,
                      const char *const *keys, GError **error)
{
    const struct document_entry *twin = document_find(earlier, entry->key);
    g_autofree char *key = error_excerpt(entry->key, strlen(entry->key));

    if (twin)
        return fail_at(error, entry->place, "'%s' is already on line %zu", key, twin->place.line);
    if (earlier->len == PIPELINE_MAX_STAGES)
        return fail_at(error, entry->place, "over the limit of %d %s", PIPELINE_MAX_STAGES, what);
    if (!keys || g_strv_contains(keys, entry->key))
        return true;

    g_autofree char *known = g_strjoinv(", ", (char **)keys);

    return fail_at(error, entry->place, "unknown key '%s'; %s has %s%s", key, what, known,
                   document_is_null(entry->value) ? "; within { }, quote a value with a comma"
                                                  : "");
}

GArray *document_entries(struct document *document, const yaml_node_t *node, const char *what,
                         const char *const *keys, GError **error)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(struct document_entry));

    if (document_is_null(node))
        return g_steal_pointer(&entries);
    if (node->type != YAML_MAPPING_NODE) {
        fail_at(error, document_place(document, node), "%s must be lines of the form NAME: VALUE",
                what);
        return NULL;
    }
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key = yaml_document_get_node(&document->yaml, pair->key);
        struct document_entry entry = { document_text(document, key, "a key", error),
                                        yaml_document_get_node(&document->yaml, pair->value),
                                        document_place(document, key) };

        if (!entry.key || !check_key(&entry, entries, what, keys, error))
            return NULL;
        g_array_append_val(entries, entry);
    }
    return g_steal_pointer(&entries);
}
