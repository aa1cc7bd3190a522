/* From a pipeline as written to its plan. */
#include <string.h>

#include "pipeline/catalogue.h"
#include "pipeline/plan.h"
#include "stage/board.h"

struct wiring {
    const struct pipeline *pipeline;
    struct expansion expansion;
    struct plan *plan;
    GHashTable *nodes; /* by entry; those that `when` leaves out have none */
};

static const char *word_at(const GPtrArray *words, size_t index)
{
    return words->pdata[index];
}

static bool expand_key(struct wiring *wiring, const struct stage_entry *entry, enum stage_key key,
                       GPtrArray *words, GError **error)
{
    for (guint i = 0; entry->phrases[key] && i < entry->phrases[key]->len; i++)
        if (!parameters_expand(&wiring->expansion, entry->phrases[key]->pdata[i], words, error))
            return false;
    return true;
}

static bool is_wanted(const struct pipeline *pipeline, const struct stage_entry *entry,
                      bool *wanted, GError **error)
{
    *wanted = true;
    for (guint i = 0; entry->phrases[KEY_WHEN] && i < entry->phrases[KEY_WHEN]->len; i++) {
        const struct phrase *phrase = entry->phrases[KEY_WHEN]->pdata[i];
        const char *word = phrase->words[0];
        const struct parameter *parameter =
            *word == '$' ? pipeline_parameter(pipeline, word + 1) : NULL;

        if (!parameter || phrase->words[1])
            return fail_at(error, phrase->place, "when takes one parameter, such as $labels");
        *wanted &= parameter->values->len > 0;
    }
    return true;
}

/* Options go before a "--" that ends them. */
static bool add_options(struct node *node, const struct stage_entry *entry, GError **error)
{
    guint end = node->words->len;

    if (!g_ptr_array_find_with_equal_func(node->words, "--", g_str_equal, &end))
        end = node->words->len;
    for (guint i = 0; i < entry->added_options->len; i++)
        g_ptr_array_insert(node->words, (int)end++, g_strdup(entry->added_options->pdata[i]));
    for (guint i = 1; i < end && node->kind == NODE_STAGE; i++)
        if (g_pattern_match_simple("--in=*", word_at(node->words, i)) ||
            g_pattern_match_simple("--out=*", word_at(node->words, i)) ||
            g_str_equal("--in", word_at(node->words, i)) ||
            g_str_equal("--out", word_at(node->words, i)))
            return fail_at(error, node->place,
                           "stage %s: in a pipeline file, write from: and to: for --in and --out",
                           node->name);
    return true;
}

static bool add_node(struct wiring *wiring, const struct stage_entry *entry, GTree *shipped,
                     GError **error)
{
    const struct phrase *command = entry->phrases[KEY_RUN]->pdata[0];
    struct node *node = plan_add_node(wiring->plan, entry->name, command->place);

    g_hash_table_insert(wiring->nodes, (void *)entry, node);
    wiring->expansion.left_out = false;
    if (!expand_key(wiring, entry, KEY_RUN, node->words, error) ||
        !expand_key(wiring, entry, KEY_KEYS, node->key_words, error) ||
        !expand_key(wiring, entry, KEY_ACCEPTS, node->accepts, error) ||
        !expand_key(wiring, entry, KEY_PRODUCES, node->produces, error))
        return false;
    node->incomplete = wiring->expansion.left_out;
    if (node->words->len == 0)
        return fail_at(error, node->place, "stage %s: the command has no value", node->name);
    if (node->produces->len > 1)
        return fail_at(error, entry->place, "stage %s can produce one schema", node->name);
    node->kind = attributes_get(shipped, word_at(node->words, 0)) ? NODE_STAGE : NODE_PROGRAM;
    return add_options(node, entry, error);
}

/* By the convention that sources end in -src and sinks in -sink. */
static bool program_ends_in(const struct wiring *wiring, const struct stage_entry *entry,
                            const char *ending)
{
    const struct node *node = g_hash_table_lookup(wiring->nodes, entry);
    const struct phrase *command = entry->phrases[KEY_RUN]->pdata[0];

    return g_str_has_suffix(node ? word_at(node->words, 0) : command->words[0], ending);
}

/* The nearest stage above that is not a sink. */
static const struct stage_entry *usual_writer(const struct wiring *wiring,
                                              const struct stage_entry *entry)
{
    GPtrArray *stages = wiring->pipeline->stages;
    guint index;

    g_ptr_array_find(stages, entry, &index);
    while (!program_ends_in(wiring, entry, "-src") && index-- > 0)
        if (!program_ends_in(wiring, stages->pdata[index], "-sink"))
            return stages->pdata[index];
    return NULL;
}

/* A stage that is left out is replaced by what it would have read first. */
static struct node *writing_node(const struct wiring *wiring, const struct stage_entry *entry)
{
    for (guint step = 0; entry && step < wiring->pipeline->stages->len; step++) {
        const GPtrArray *from = entry->phrases[KEY_FROM];

        if (g_hash_table_contains(wiring->nodes, entry))
            return g_hash_table_lookup(wiring->nodes, entry);
        if (!from)
            entry = usual_writer(wiring, entry);
        else if (from->len)
            entry = pipeline_stage(wiring->pipeline, ((struct phrase *)from->pdata[0])->words[0]);
        else
            break;
    }
    return NULL;
}

/* One word of a phrase, or NULL without an error if its parameter has no value. */
static const char *expand_one(struct wiring *wiring, const struct phrase *phrase, size_t index,
                              GPtrArray *keep, GError **error)
{
    struct phrase word = { (char *[]){ phrase->words[index], NULL }, phrase->place };
    guint count = keep->len;

    if (!parameters_expand(&wiring->expansion, &word, keep, error) || keep->len == count)
        return NULL;
    if (keep->len > count + 1)
        fail_at(error, phrase->place, "%s must have one value here", phrase->words[index]);
    return word_at(keep, count);
}

/* (STAGE [via ENDPOINT] | ENDPOINT) [as NAME] */
static bool add_input(struct wiring *wiring, struct link link, const struct phrase *phrase,
                      GError **error)
{
    g_autoptr(GPtrArray) keep = g_ptr_array_new_with_free_func(g_free);
    const char *source = expand_one(wiring, phrase, 0, keep, error);
    bool outside = !source || strpbrk(source, ":/") || strcmp(source, "-") == 0;

    link.place = phrase->place;
    link.endpoint = outside ? (char *)source : NULL;
    link.name = outside ? NULL : (char *)source;
    for (size_t i = 1; phrase->words[i]; i += 2) {
        bool is_via = !outside && strcmp(phrase->words[i], "via") == 0;

        if (!phrase->words[i + 1] || (!is_via && strcmp(phrase->words[i], "as") != 0))
            return fail_at(error, phrase->place,
                           "a link is written STAGE, STAGE via ENDPOINT or ENDPOINT, and may end "
                           "in 'as NAME'; put several in a list, as in [left, right]");
        *(is_via ? &link.endpoint : &link.name) =
            (char *)expand_one(wiring, phrase, i + 1, keep, error);
    }
    if (*error || !source)
        return !*error;
    if (!outside && link.endpoint && !strstr(link.endpoint, "://"))
        return fail_at(error, phrase->place, "via takes ipc://PATH or tcp://HOST:PORT, not '%s'",
                       link.endpoint);
    if (!outside && !pipeline_stage(wiring->pipeline, source))
        return fail_at(error, phrase->place, "stage %s reads '%s', but no stage has that name",
                       link.reader->name, source);
    link.writer = outside ? NULL : writing_node(wiring, pipeline_stage(wiring->pipeline, source));
    if (outside || link.writer)
        plan_add_link(wiring->plan, link);
    return true;
}

static bool add_inputs(struct wiring *wiring, const GPtrArray *phrases, struct link link,
                       GError **error)
{
    for (guint i = 0; phrases && i < phrases->len; i++)
        if (!add_input(wiring, link, phrases->pdata[i], error))
            return false;
    return true;
}

static bool add_outputs(struct wiring *wiring, const GPtrArray *phrases, struct link link,
                        GError **error)
{
    for (guint i = 0; phrases && i < phrases->len; i++) {
        g_autoptr(GPtrArray) endpoints = g_ptr_array_new_with_free_func(g_free);

        link.place = ((struct phrase *)phrases->pdata[i])->place;
        if (!parameters_expand(&wiring->expansion, phrases->pdata[i], endpoints, error))
            return false;
        for (guint e = 0; e < endpoints->len; e++) {
            link.endpoint = endpoints->pdata[e];
            if (!strpbrk(link.endpoint, ":/") && strcmp(link.endpoint, "-") != 0)
                return fail_at(error, link.place,
                               "'%s' is not an endpoint; to feed a stage, give that one 'from: %s'",
                               link.endpoint, link.writer->name);
            plan_add_link(wiring->plan, link);
        }
    }
    return true;
}

static bool add_links(struct wiring *wiring, const struct stage_entry *entry, GError **error)
{
    struct node *node = g_hash_table_lookup(wiring->nodes, entry);
    GPtrArray *const *phrases = entry->phrases;

    if (!node)
        return true;

    struct node *usual =
        phrases[KEY_FROM] ? NULL : writing_node(wiring, usual_writer(wiring, entry));

    if (usual)
        plan_add_link(wiring->plan,
                      (struct link){ .writer = usual, .reader = node, .place = entry->place });
    return add_inputs(wiring, phrases[KEY_FROM], (struct link){ .reader = node }, error) &&
           add_inputs(wiring, phrases[KEY_FEEDBACK],
                      (struct link){ .reader = node, .kind = LINK_FEEDBACK }, error) &&
           add_outputs(wiring, phrases[KEY_TO], (struct link){ .writer = node }, error) &&
           add_outputs(wiring, phrases[KEY_TAP], (struct link){ .writer = node, .kind = LINK_TAP },
                       error) &&
           (node->ins->len <= BOARD_MAX_INPUTS ||
            fail_at(error, entry->place, "over the limit of %d inputs", BOARD_MAX_INPUTS));
}

/* A stream that only monitors read must not fall out on standard output. */
static void discard_tapped_streams(struct plan *plan)
{
    for (guint i = 0; i < plan->nodes->len; i++) {
        struct node *node = plan_node(plan, i);

        if (node->outs->len && links_count(node->outs, LINK_TAP) == node->outs->len)
            plan_add_link(
                plan,
                (struct link){ .writer = node, .endpoint = "/dev/null", .place = node->place });
    }
}

struct plan *plan_new(const struct pipeline *pipeline, enum missing missing, GError **error)
{
    g_autoptr(GTree) shipped = catalogue_stages(error);
    g_autoptr(GHashTable) nodes = g_hash_table_new(NULL, NULL);
    OWNED(plan) plan = plan_empty(pipeline->name);
    struct wiring wiring = { pipeline, { .pipeline = pipeline, .missing = missing }, plan, nodes };
    bool wanted;

    if (!shipped)
        return NULL;
    for (guint i = 0; i < pipeline->stages->len; i++)
        if (!is_wanted(pipeline, pipeline->stages->pdata[i], &wanted, error) ||
            (wanted && !add_node(&wiring, pipeline->stages->pdata[i], shipped, error)))
            return NULL;
    for (guint i = 0; i < pipeline->stages->len; i++)
        if (!add_links(&wiring, pipeline->stages->pdata[i], error))
            return NULL;
    discard_tapped_streams(plan);
    return plan_sort(plan, error) ? g_steal_pointer(&plan) : NULL;
}
