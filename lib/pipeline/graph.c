#include "pipeline/graph.h"

#include <string.h>

static char *command_text(const struct node *node)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < node->words->len; i++) {
        const char *word = node->words->pdata[i];
        g_autofree char *quoted =
            !*word || strpbrk(word, " \t\n'\"\\") ? g_shell_quote(word) : NULL;

        g_string_append_printf(text, "%s%s", i ? " " : "", quoted ? quoted : word);
    }
    for (char *at = text->str; *at; at++)
        if (g_ascii_iscntrl(*at))
            *at = ' ';
    return g_string_free(text, FALSE);
}

/* A stage with several inputs is drawn under the one that is drawn last. */
static bool arrives(const struct link *link, size_t *arrivals)
{
    size_t inside = 0;

    if (link->kind != LINK_DATA || !link->reader)
        return false;
    for (guint i = 0; i < link->reader->ins->len; i++)
        inside += link_at(link->reader->ins, i)->kind == LINK_DATA &&
                  link_at(link->reader->ins, i)->writer;
    return ++arrivals[link->reader->index] == inside;
}

static void draw_title(FILE *out, const struct node *node)
{
    g_autofree char *command = command_text(node);

    fprintf(out, "%s: %s", node->name, command);
    for (guint i = 0; i < node->ins->len; i++) {
        const struct link *link = link_at(node->ins, i);

        if (link->writer && node->ins->len == 1 && link->endpoint)
            fprintf(out, "  [via %s]", link->endpoint);
        else if (!link->writer || node->ins->len > 1)
            fprintf(out, "  [%s %s%s%s]", link->kind == LINK_FEEDBACK ? "feedback" : "from",
                    link->writer ? link->writer->name : "",
                    link->writer && link->endpoint ? " via " : "",
                    link->endpoint ? link->endpoint : "");
    }
    fputc('\n', out);
}

/* NOLINTNEXTLINE(misc-no-recursion): the links form no cycle, and stages are limited */
static void draw(FILE *out, const struct node *node, const char *indent, size_t *arrivals)
{
    draw_title(out, node);
    for (guint i = 0; i < node->outs->len; i++) {
        const struct link *link = link_at(node->outs, i);
        bool is_last = i + 1 == node->outs->len, leads_on = arrives(link, arrivals);

        if (node->outs->len == 1 && leads_on) {
            fprintf(out, "%s↓\n%s", indent, indent);
            draw(out, link->reader, indent, arrivals);
            return;
        }

        g_autofree char *deeper = g_strconcat(indent, is_last ? "   " : "│  ", NULL);

        fprintf(out, "%s%s─ ", indent, is_last ? "└" : "├");
        if (leads_on)
            draw(out, link->reader, deeper, arrivals);
        else if (link->reader)
            fprintf(out, "%s %s\n", link->kind == LINK_FEEDBACK ? "back to" : "on to",
                    link->reader->name);
        else
            fprintf(out, "%s %s\n", link->kind == LINK_TAP ? "tap" : "to", link->endpoint);
    }
}

void graph_text(FILE *out, const struct plan *plan)
{
    g_autofree size_t *arrivals = g_new0(size_t, plan->nodes->len);

    for (guint i = 0; i < plan->nodes->len; i++)
        if (node_is_first(plan_node(plan, i))) {
            fputs(i ? "\n" : "", out);
            draw(out, plan_node(plan, i), "", arrivals);
        }
}

static void print_dot(FILE *out, const char *before, const char *text, const char *after)
{
    fputs(before, out);
    for (const char *at = text; *at; at++)
        fprintf(out, "%s%c", strchr("\"\\", *at) ? "\\" : "", *at);
    fputs(after, out);
}

void graph_dot(FILE *out, const struct plan *plan)
{
    static const char *const styles[] = {
        [LINK_DATA] = "solid", [LINK_FEEDBACK] = "dashed, constraint=false", [LINK_TAP] = "dotted"
    };

    print_dot(out, "digraph \"", plan->name, "\" {\n    node [shape=box];\n");
    for (guint i = 0; i < plan->nodes->len; i++) {
        const struct node *node = plan_node(plan, i);
        g_autofree char *command = command_text(node);

        fprintf(out, "    \"%s\" [label=\"%s", node->name, node->name);
        print_dot(out, "\\n", command, "\"];\n");
    }
    for (guint i = 0; i < plan->links->len; i++) {
        const struct link *link = link_at(plan->links, i);

        if (!link->writer || !link->reader)
            print_dot(out, "    \"", link->endpoint, "\" [shape=plaintext];\n");
        print_dot(out, "    \"", link->writer ? link->writer->name : link->endpoint, "\" -> ");
        print_dot(out, "\"", link->reader ? link->reader->name : link->endpoint, "\" [");
        if (link->writer && link->reader && link->endpoint)
            print_dot(out, "label=\"", link->endpoint, "\", ");
        fprintf(out, "style=%s];\n", styles[link->kind]);
    }
    fputs("}\n", out);
}
