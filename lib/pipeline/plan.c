#include "pipeline/plan.h"

static void free_node(void *item)
{
    struct node *node = item;
    GPtrArray *lists[] = { node->words,    node->key_words, node->accepts,
                           node->produces, node->ins,       node->outs };

    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    g_free(node->name);
    g_free(node);
}

static void free_link(void *item)
{
    struct link *link = item;

    g_free(link->endpoint);
    g_free(link->name);
    g_free(link);
}

struct plan *plan_empty(const char *name)
{
    struct plan *plan = g_new0(struct plan, 1);

    plan->name = g_strdup(name);
    plan->nodes = g_ptr_array_new_with_free_func(free_node);
    plan->links = g_ptr_array_new_with_free_func(free_link);
    return plan;
}

void plan_free(struct plan *plan)
{
    g_ptr_array_unref(plan->nodes);
    g_ptr_array_unref(plan->links);
    g_free(plan->name);
    g_free(plan);
}

struct node *plan_add_node(struct plan *plan, const char *name, struct place place)
{
    struct node *node = g_new(struct node, 1);

    *node = (struct node){
        .name = g_strdup(name),
        .words = g_ptr_array_new_with_free_func(g_free),
        .key_words = g_ptr_array_new_with_free_func(g_free),
        .accepts = g_ptr_array_new_with_free_func(g_free),
        .produces = g_ptr_array_new_with_free_func(g_free),
        .ins = g_ptr_array_new(),
        .outs = g_ptr_array_new(),
        .index = plan->nodes->len,
        .place = place,
    };
    g_ptr_array_add(plan->nodes, node);
    return node;
}

struct link *plan_add_link(struct plan *plan, struct link link)
{
    struct link *added = g_memdup2(&link, sizeof link);

    added->endpoint = g_strdup(link.endpoint);
    added->name = g_strdup(link.name);
    added->index = plan->links->len;
    g_ptr_array_add(plan->links, added);
    if (link.writer)
        g_ptr_array_add(link.writer->outs, added);
    if (link.reader)
        g_ptr_array_add(link.reader->ins, added);
    return added;
}

size_t links_count(const GPtrArray *links, enum link_kind kind)
{
    size_t count = 0;

    for (guint i = 0; i < links->len; i++)
        count += link_at(links, i)->kind == kind;
    return count;
}

/* A link from a stage whose index is `start` or more. */
static const struct link *input_from(const struct node *node, size_t start)
{
    for (guint i = 0; i < node->ins->len; i++) {
        const struct link *link = link_at(node->ins, i);

        if (link->kind == LINK_DATA && link->writer && link->writer->index >= start)
            return link;
    }
    return NULL;
}

bool node_is_first(const struct node *node)
{
    return !input_from(node, 0);
}

/* Each node from `start` on is fed by another of them, so walking upstream ends in a cycle. */
static bool refuse_cycle(const struct plan *plan, size_t start, GError **error)
{
    const struct node *node = plan_node(plan, start);

    for (guint step = 0; step < plan->nodes->len; step++)
        node = input_from(node, start)->writer;

    g_autoptr(GString) path = g_string_new(node->name);
    const struct link *closing = NULL;

    for (const struct node *at = node; !closing || at != node;) {
        const struct link *link = input_from(at, start);

        if (!closing || link->writer->place.line > closing->writer->place.line)
            closing = link;
        at = link->writer;
        g_string_prepend(g_string_prepend(path, " -> "), at->name);
    }
    return fail_at(error, closing->place,
                   "the stages form a cycle, %s; if that is meant, give stage %s 'feedback: %s'",
                   path->str, closing->reader->name, closing->writer->name);
}

bool plan_sort(struct plan *plan, GError **error)
{
    for (size_t placed = 0; placed < plan->nodes->len; placed++) {
        size_t next = placed;

        while (next < plan->nodes->len && input_from(plan_node(plan, next), placed))
            next++;
        if (next == plan->nodes->len)
            return refuse_cycle(plan, placed, error);
        g_ptr_array_insert(plan->nodes, (int)placed, g_ptr_array_steal_index(plan->nodes, next));
        for (size_t i = placed; i <= next; i++)
            plan_node(plan, i)->index = i;
    }
    return true;
}

static bool needs_relay(const GPtrArray *links)
{
    for (guint i = 0; i < links->len; i++)
        if (link_at(links, i)->endpoint)
            return true;
    return false;
}

static struct node *add_relay(struct plan *plan, const struct node *program, const char *side)
{
    g_autofree char *name = g_strconcat(program->name, side, NULL);
    struct node *relay = plan_add_node(plan, name, program->place);

    g_ptr_array_add(relay->words, g_strdup("relay"));
    for (guint i = 0; i < program->key_words->len; i++)
        g_ptr_array_add(relay->key_words, g_strdup(program->key_words->pdata[i]));
    return relay;
}

/* The link now ends at `between`, and a pipe leads on from there. */
static void intercept(struct plan *plan, struct link *link, struct node *between)
{
    struct link onward = *link;
    guint position;

    onward.writer = between;
    onward.endpoint = NULL;
    plan_add_link(plan, onward);
    g_ptr_array_find(link->reader->ins, link, &position);
    g_ptr_array_remove_index_fast(link->reader->ins, position);
    link->reader = between;
    link->kind = LINK_DATA;
    g_ptr_array_add(between->ins, link);
}

static void adapt_program(struct plan *plan, struct node *program)
{
    for (guint i = 0; i < program->ins->len; i++)
        if (link_at(program->ins, i)->kind == LINK_DATA && link_at(program->ins, i)->endpoint)
            intercept(plan, link_at(program->ins, i), add_relay(plan, program, "/in"));
    if (program->outs->len < 2 && !needs_relay(program->outs))
        return;

    struct node *relay = add_relay(plan, program, "/out");

    while (program->outs->len) {
        struct link *link = g_ptr_array_steal_index(program->outs, 0);

        link->writer = relay;
        g_ptr_array_add(relay->outs, link);
    }
    plan_add_link(plan,
                  (struct link){ .writer = program, .reader = relay, .place = program->place });
}

void plan_add_adapters(struct plan *plan)
{
    for (guint i = 0, count = plan->links->len; i < count; i++) {
        struct link *link = link_at(plan->links, i);

        if (link->kind != LINK_FEEDBACK)
            continue;

        g_autofree char *name = g_strconcat(link->reader->name, "/feedback", NULL);

        if (link->endpoint) {
            intercept(plan, link, add_relay(plan, link->reader, "/in"));
            link = link_at(plan->links, plan->links->len - 1);
        }
        intercept(plan, link, plan_add_node(plan, name, link->place));
        link->reader->kind = NODE_BUFFER;
    }
    for (guint i = 0, count = plan->nodes->len; i < count; i++)
        if (plan_node(plan, i)->kind == NODE_PROGRAM)
            adapt_program(plan, plan_node(plan, i));
    plan_sort(plan, NULL);
}
