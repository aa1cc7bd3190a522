/* From YAML to a pipeline. A file that extends another is read on top of it. */
#include <string.h>

#include "pipeline/catalogue.h"
#include "pipeline/document.h"
#include "pipeline/parameters.h"

enum { MAX_EXTENDS = 8, MAX_TEXT_BYTES = 1 << 20 };

static const char *const file_keys[] = { "summary",    "version", "extends",
                                         "parameters", "stages",  NULL };
static const char *const parameter_keys[] = { "default", "help", "required", "many", "flag", NULL };

/* In the order of enum stage_key. */
static const char *const stage_keys[] = { "run",  "from",    "feedback", "to",    "tap", "keys",
                                          "when", "accepts", "produces", "after", NULL };

struct reading {
    struct pipeline *pipeline;
    struct document *document;
    size_t text_bytes; /* aliases can make it far more than the file's size */
};

static const char *read_text(struct reading *reading, const yaml_node_t *node, const char *what,
                             GError **error)
{
    const char *text = document_text(reading->document, node, what, error);

    if (!text || (reading->text_bytes += strlen(text) + 8) <= MAX_TEXT_BYTES)
        return text;
    fail_at(error, document_place(reading->document, node),
            "with its aliases the pipeline is over the limit of %d MiB", MAX_TEXT_BYTES >> 20);
    return NULL;
}

static bool read_note(struct reading *reading, const GArray *entries, const char *key, char **note,
                      GError **error)
{
    const struct document_entry *entry = document_find(entries, key);
    const char *text = entry ? read_text(reading, entry->value, key, error) : NULL;

    if (text) {
        g_free(*note);
        *note = g_strstrip(g_strdup(text));
    }
    return !entry || text;
}

static bool read_switch(struct reading *reading, const GArray *entries, const char *key, bool *on,
                        GError **error)
{
    const struct document_entry *entry = document_find(entries, key);
    const char *text = entry ? read_text(reading, entry->value, key, error) : NULL;

    return !entry || (text && switch_parse(text, on)) ||
           fail_at(error, entry->place, "%s must be true or false", key);
}

static bool check_name(const struct document_entry *entry, const char *letters, GError **error)
{
    g_autofree char *name = error_excerpt(entry->key, strlen(entry->key));

    return (g_ascii_isalpha(*name) && !name[strspn(name, letters)] &&
            strlen(name) <= PIPELINE_MAX_NAME) ||
           fail_at(error, entry->place,
                   "'%s' cannot be a name: start with a letter, and use at most %d letters, "
                   "digits and %s",
                   name, PIPELINE_MAX_NAME, strchr(letters, '-') ? "_ or -" : "_");
}

static bool read_default(struct reading *reading, struct parameter *parameter, yaml_node_t *node,
                         GError **error)
{
    g_ptr_array_set_size(parameter->values, 0);
    for (size_t i = 0; i < document_item_count(node); i++) {
        const char *text =
            read_text(reading, document_item(reading->document, node, i), "a default", error);

        if (!text)
            return false;

        g_autofree char *here = g_path_get_dirname(parameter->place.file);
        g_autofree char *value = g_str_has_prefix(text, "$here/")
                                     ? g_strconcat(here, strchr(text, '/'), NULL)
                                     : g_strdup(text);

        if (!parameter_add_value(parameter, value, error)) {
            g_prefix_error(error, "%s:%zu: ", parameter->place.file, parameter->place.line);
            return false;
        }
    }
    return true;
}

static bool read_parameter(struct reading *reading, const struct document_entry *entry,
                           GError **error)
{
    struct parameter *parameter = pipeline_parameter(reading->pipeline, entry->key);

    if (!check_name(entry, PARAMETER_LETTERS, error))
        return false;
    if (strcmp(entry->key, "here") == 0)
        return fail_at(error, entry->place, "$here is the file's folder; choose another name");
    if (!parameter && reading->pipeline->parameters->len == PIPELINE_MAX_PARAMETERS)
        return fail_at(error, entry->place, "over the limit of %d parameters",
                       PIPELINE_MAX_PARAMETERS);
    if (!parameter) {
        g_ptr_array_add(reading->pipeline->parameters, parameter = parameter_new(entry->key));
        parameter->many = entry->value->type == YAML_SEQUENCE_NODE;
    }
    parameter->place = entry->place;
    if (entry->value->type != YAML_MAPPING_NODE)
        return read_default(reading, parameter, entry->value, error);

    g_autoptr(GArray) entries =
        document_entries(reading->document, entry->value, "a parameter", parameter_keys, error);
    const struct document_entry *fallback = entries ? document_find(entries, "default") : NULL;

    return entries && read_note(reading, entries, "help", &parameter->help, error) &&
           read_switch(reading, entries, "required", &parameter->required, error) &&
           read_switch(reading, entries, "many", &parameter->many, error) &&
           read_switch(reading, entries, "flag", &parameter->flag, error) &&
           (!fallback || read_default(reading, parameter, fallback->value, error));
}

static bool split_words(const char *text, struct phrase *phrase, GError **error)
{
    static const char *const operators[] = { "|", "<", ">", ">>", "2>", "2>&1", "&&", "&", ";" };
    g_autoptr(GError) fault = NULL;

    if (!g_shell_parse_argv(text, NULL, &phrase->words, &fault))
        return fail_at(error, phrase->place, "%s",
                       fault->code == G_SHELL_ERROR_EMPTY_STRING ? "a value is missing"
                                                                 : "a quote is not closed");
    if (strstr(text, " \\ ")) /* YAML has made a space of the line break */
        return fail_at(error, phrase->place,
                       "remove the backslash: a command goes on over any lines indented below it");
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++) {
        g_autofree char *bare = g_strconcat(" ", operators[i], " ", NULL);

        if (strstr(text, bare) && g_strv_contains((const char **)phrase->words, operators[i]))
            return fail_at(error, phrase->place,
                           "'%s' needs a shell, and a stage is one program; make each program a "
                           "stage, and name files with options such as -o",
                           operators[i]);
    }
    return true;
}

/* A list is a phrase for each item, except after `run`, where it is the words of one. */
static bool read_phrases(struct reading *reading, struct stage_entry *stage, enum stage_key key,
                         yaml_node_t *node, GError **error)
{
    bool is_words = key == KEY_RUN && node->type == YAML_SEQUENCE_NODE;
    size_t count = document_item_count(node);
    struct phrase *phrase = NULL;

    g_clear_pointer(&stage->phrases[key], g_ptr_array_unref);
    if (!document_is_null(node))
        stage->phrases[key] = phrases_new();
    for (size_t i = 0; i < count; i++) {
        const yaml_node_t *item = document_item(reading->document, node, i);
        const char *text = read_text(reading, item, stage_keys[key], error);

        if (!text)
            return false;
        if (!is_words || !phrase) {
            g_ptr_array_add(stage->phrases[key], phrase = g_new0(struct phrase, 1));
            phrase->place = document_place(reading->document, item);
            phrase->words = is_words ? g_new0(char *, count + 1) : NULL;
        }
        if (is_words)
            phrase->words[i] = g_strdup(text);
        else if (!split_words(text, phrase, error))
            return false;
    }
    return true;
}

static bool move_after(struct reading *reading, struct stage_entry *stage,
                       const struct document_entry *after, GError **error)
{
    GPtrArray *stages = reading->pipeline->stages;
    const char *name = read_text(reading, after->value, "after", error);
    struct stage_entry *before = name ? pipeline_stage(reading->pipeline, name) : NULL;
    guint index;

    if (!before || before == stage)
        return fail_at(error, after->place, "after must name a stage above, or an inherited one");
    g_ptr_array_find(stages, stage, &index);
    g_ptr_array_steal_index(stages, index);
    g_ptr_array_find(stages, before, &index);
    g_ptr_array_insert(stages, (int)index + 1, stage);
    return true;
}

static bool read_stage_keys(struct reading *reading, struct stage_entry *stage,
                            const yaml_node_t *node, GError **error)
{
    g_autoptr(GArray) entries =
        document_entries(reading->document, node, "a stage", stage_keys, error);

    if (!entries)
        return false;
    for (enum stage_key key = 0; key < KEY_COUNT; key++) {
        const struct document_entry *entry = document_find(entries, stage_keys[key]);

        if (entry && !read_phrases(reading, stage, key, entry->value, error))
            return false;
    }

    const struct document_entry *after = document_find(entries, "after");

    return !after || move_after(reading, stage, after, error);
}

static bool read_stage(struct reading *reading, const struct document_entry *entry, GError **error)
{
    GPtrArray *stages = reading->pipeline->stages;
    struct stage_entry *stage = pipeline_stage(reading->pipeline, entry->key);

    if (!check_name(entry, PARAMETER_LETTERS "-", error))
        return false;
    if (stage && document_is_null(entry->value))
        return g_ptr_array_remove(stages, stage);
    if (!stage && stages->len == PIPELINE_MAX_STAGES)
        return fail_at(error, entry->place, "over the limit of %d stages", PIPELINE_MAX_STAGES);
    if (!stage)
        g_ptr_array_add(stages, stage = stage_entry_new(entry->key));
    stage->place = entry->place;
    if (entry->value->type == YAML_MAPPING_NODE
            ? !read_stage_keys(reading, stage, entry->value, error)
            : !read_phrases(reading, stage, KEY_RUN, entry->value, error))
        return false;
    return (stage->phrases[KEY_RUN] && stage->phrases[KEY_RUN]->len) ||
           fail_at(error, entry->place, "stage %s has no command; add run: PROGRAM", stage->name);
}

static bool read_section(struct reading *reading, const GArray *sections, const char *key,
                         bool (*read)(struct reading *, const struct document_entry *, GError **),
                         GError **error)
{
    const struct document_entry *section = document_find(sections, key);
    g_autoptr(GArray) entries =
        section ? document_entries(reading->document, section->value, key, NULL, error) : NULL;

    for (size_t i = 0; entries && i < entries->len; i++)
        if (!read(reading, document_entry_at(entries, i), error))
            return false;
    return !section || entries;
}

/* NOLINTNEXTLINE(misc-no-recursion): at most MAX_EXTENDS deep */
static bool read_file(struct pipeline *pipeline, const char *path, int depth, GError **error)
{
    OWNED(document) document = document_load(path, error);
    struct reading reading = { pipeline, document, 0 };
    g_autoptr(GArray) sections =
        document ? document_entries(document, yaml_document_get_root_node(&document->yaml),
                                    "a pipeline", file_keys, error)
                 : NULL;
    g_autofree char *version = NULL, *base = NULL;

    if (!sections || !read_note(&reading, sections, "version", &version, error) ||
        !read_note(&reading, sections, "extends", &base, error))
        return false;
    if (version && strcmp(version, "1") != 0)
        return fail_at(error, document_find(sections, "version")->place,
                       "this ethoduct reads pipeline files of version 1; upgrade it");
    if (base) {
        struct place place = document_find(sections, "extends")->place;
        g_autoptr(GError) fault = NULL;
        g_autofree char *base_path = catalogue_find_pipeline(base, path, &fault);

        if (!base_path)
            return fail_at(error, place, "%s", fault->message);
        if (depth == MAX_EXTENDS)
            return fail_at(error, place, "files extend each other in a circle, or over %d deep",
                           MAX_EXTENDS);
        if (!read_file(pipeline, base_path, depth + 1, error))
            return false;
    }
    return read_note(&reading, sections, "summary", &pipeline->summary, error) &&
           read_section(&reading, sections, "parameters", read_parameter, error) &&
           read_section(&reading, sections, "stages", read_stage, error);
}

struct pipeline *pipeline_read(const char *name, GError **error)
{
    g_autofree char *path = catalogue_find_pipeline(name, NULL, error);
    OWNED(pipeline) pipeline = pipeline_new(name);

    if (!path || !read_file(pipeline, path, 0, error))
        return NULL;
    if (pipeline->stages->len == 0) {
        fail_usage(error, "%s: there are no stages; see man ethoduct-pipeline", path);
        return NULL;
    }
    return parameters_check(pipeline, path, error) ? g_steal_pointer(&pipeline) : NULL;
}
