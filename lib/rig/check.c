/* Finds a plan's faults before anything runs. */
#include <string.h>

#include "base/resource.h"
#include "rig/rig.h"
#include "stage/stage.h"
#include "stream/schema.h"

/* What is known of a node's place in a stream. */
struct fit {
    bool is_source, is_sink;
    char *schema; /* of its output, or NULL if unknown */
};

static void add_line(GString *lines, const struct node *node, const char *kind, const char *text)
{
    g_string_append_printf(lines, "%s%s:%zu: %sstage %s: %s", lines->len ? "\n" : "",
                           node->place.file, node->place.line, kind, node->name, text);
}

/* Ours are those beside the runner, whatever is on PATH. Other programs can call them too. */
static void find_programs(struct rig *rig)
{
    g_autofree char *folder = resource_program_folder();
    const char *usual = g_getenv("PATH");
    g_autofree char *path = g_strconcat(usual ? usual : "/usr/bin:/bin", ":", folder, NULL);

    g_setenv("PATH", path, TRUE);
    for (size_t i = 0; i < rig->count; i++) {
        const struct node *node = rig->processes[i].node;

        if (node->kind == NODE_STAGE)
            rig->processes[i].program = g_build_filename(folder, node->words->pdata[0], NULL);
        else if (node->kind == NODE_PROGRAM)
            rig->processes[i].program = g_find_program_in_path(node->words->pdata[0]);
    }
}

static bool check_program(const struct process *process, GError **error)
{
    if (process->program || process->node->kind == NODE_BUFFER)
        return true;

    const char *program = process->node->words->pdata[0];

    if (!g_file_test(program, G_FILE_TEST_IS_REGULAR))
        return fail(error, "there is no program '%s'; ethoduct list shows the stages", program);
    return strchr(program, '/') ? fail(error, "%s is not executable; try chmod +x", program)
                                : fail(error, "%s is not on PATH; write ./%s", program, program);
}

static bool check_command(const struct rig *rig, const struct process *process, GError **error)
{
    if (process->node->kind != NODE_STAGE)
        return true;

    const char *program = process->node->words->pdata[0];

    if (process->slot->bad_usage)
        return fail(error, "%s (see %s --help)", process->slot->message, program);
    if (process->slot->fault && !rig->board->check_only)
        return fail(error, "%s", process->slot->message);
    return process->slot->state != SLOT_LAUNCHED ||
           fail(error, "%s ended at once; run it by hand to see why", program);
}

static bool check_links(const struct process *process, const struct fit *fits, GError **error)
{
    const struct node *node = process->node;
    const struct fit *fit = &fits[node->index];
    size_t inputs = links_count(node->ins, LINK_DATA);

    if (fit->is_source && inputs)
        return fail(error, "a source reads no stream; remove its from:");
    if (inputs > 1 && !process->slot->several_inputs)
        return fail(error, "it reads one stream, not %zu; put merge before it", inputs);
    if (links_count(node->ins, LINK_FEEDBACK) && node->kind == NODE_STAGE &&
        !process->slot->takes_feedback)
        return fail(error, "%s takes no feedback", (char *)node->words->pdata[0]);
    if (fit->is_sink && node->outs->len)
        return fail(error, "a sink writes no stream, so nothing can read it");
    return true;
}

static char **accepted_schemas(const struct process *process)
{
    const GPtrArray *declared = process->node->accepts;
    g_autoptr(GStrvBuilder) schemas = g_strv_builder_new();

    if (process->slot->accepts[0])
        return g_strsplit(process->slot->accepts, " ", -1);
    for (guint i = 0; i < declared->len; i++)
        g_strv_builder_add(schemas, declared->pdata[i]);
    return declared->len ? g_strv_builder_end(schemas) : NULL;
}

static bool check_schemas(const struct process *process, const struct fit *fits, GError **error)
{
    g_auto(GStrv) accepted = accepted_schemas(process);

    for (guint i = 0; i < process->node->ins->len; i++) {
        const struct link *link = link_at(process->node->ins, i);
        const char *schema =
            link->kind == LINK_DATA && link->writer ? fits[link->writer->index].schema : NULL;

        if (schema && !schema_accept(schema, (const char *const *)accepted, error))
            return false;
    }
    return true;
}

static struct fit fit_of(struct process *process, const struct fit *fits)
{
    const struct node *node = process->node;
    const struct node *writer = node->ins->len ? link_at(node->ins, 0)->writer : NULL;
    bool is_ours = node->kind == NODE_STAGE;
    struct fit fit = { is_ours && process->slot->kind == STAGE_SOURCE,
                       is_ours && process->slot->kind == STAGE_SINK, NULL };

    if (process->slot->produces[0])
        fit.schema = process->slot->produces;
    else if (node->produces->len)
        fit.schema = node->produces->pdata[0];
    else if (is_ours && writer)
        fit.schema = fits[writer->index].schema;
    return fit;
}

/* Standard output can carry one stream, or the sinks' text. */
static bool check_unread(const struct rig *rig, const struct fit *fits, size_t index,
                         GError **error)
{
    const struct node *node = rig->processes[index].node;

    if (node->kind != NODE_STAGE || fits[index].is_sink || node->outs->len)
        return true;
    for (size_t later = index + 1; later < rig->count; later++)
        if (rig->processes[later].node->outs->len == 0)
            return fail(error, "nothing reads its stream; add a sink, or give a stage 'from: %s'",
                        node->name);
    return true;
}

bool rig_check(struct rig *rig, GString *warnings, GError **error)
{
    g_autoptr(GString) faults = g_string_new(NULL);
    g_autofree struct fit *fits = g_new0(struct fit, rig->count);

    find_programs(rig);
    if (!rig_launch_stages(rig, error))
        return false;
    for (size_t i = 0; i < rig->count; i++) {
        struct process *process = &rig->processes[i];
        g_autoptr(GError) fault = NULL;

        fits[i] = fit_of(process, fits);
        if (check_program(process, &fault) && check_links(process, fits, &fault) &&
            check_command(rig, process, &fault) && check_schemas(process, fits, &fault))
            check_unread(rig, fits, i, &fault);
        if (fault)
            add_line(faults, process->node, "", fault->message);
        else if (process->slot->fault)
            add_line(warnings, process->node, "warning: ", process->slot->message);
    }
    return faults->len == 0 || fail_usage(error, "%s", faults->str);
}
