/* ethoduct list */
#include <stdio.h>

#include "command.h"
#include "pipeline/catalogue.h"

struct list {
    const char *pipeline;
};

static const struct option_spec options[] = {
    { .name = "PIPELINE",
      .operand = true,
      .type = OPTION_PATH,
      .offset = offsetof(struct list, pipeline),
      .help = "show this pipeline's parameters instead" },
    { 0 },
};

static void print_parameter(const struct parameter *parameter)
{
    g_autoptr(GString) facts = g_string_new(NULL);

    for (guint i = 0; i < parameter->values->len; i++)
        g_string_append_printf(facts, "%s%s", i ? ", " : "; default ",
                               (char *)parameter->values->pdata[i]);
    if (parameter->required && !parameter->values->len)
        g_string_append(facts, "; required");
    if (parameter->many)
        g_string_append(facts, "; may be repeated");
    if (parameter->flag)
        g_string_append(facts, "; true or false");
    printf("  %-14s %s", parameter->name, parameter->help ? parameter->help : "");
    if (facts->len)
        printf("%s(%s)", parameter->help ? " " : "", facts->str + 2);
    putchar('\n');
}

void command_list_parameters(const char *name, GError **error)
{
    OWNED(pipeline) pipeline = pipeline_read(name, error);

    if (!pipeline)
        return;
    printf("%s%s%s\n\nParameters:\n", name, pipeline->summary ? " - " : "",
           pipeline->summary ? pipeline->summary : "");
    for (guint i = 0; i < pipeline->parameters->len; i++)
        print_parameter(pipeline->parameters->pdata[i]);
    printf("\nSTAGE.OPTION=VALUE gives any option to a stage:");
    for (guint i = 0; i < pipeline->stages->len; i++)
        printf("%s %s", i ? "," : "", ((struct stage_entry *)pipeline->stages->pdata[i])->name);
    putchar('\n');
}

static gboolean print_pipeline(void *name, void *path, void *error)
{
    OWNED(pipeline) pipeline = pipeline_read(path, error);

    if (pipeline)
        printf("  %-14s %s\n", (char *)name, pipeline->summary ? pipeline->summary : "");
    return FALSE;
}

static const char *group_of(const char *stage)
{
    return g_str_has_suffix(stage, "-src")    ? "Sources"
           : g_str_has_suffix(stage, "-sink") ? "Sinks"
                                              : "Filters";
}

static gboolean print_stage(void *name, void *summary, void *group)
{
    if (g_str_equal(group_of(name), group))
        printf("  %-14s %s\n", (char *)name, (char *)summary);
    return FALSE;
}

static void list_all(GError **error)
{
    static const char *const groups[] = { "Sources", "Filters", "Sinks" };
    g_autoptr(GTree) pipelines = catalogue_pipelines();
    g_autoptr(GTree) stages = catalogue_stages(error);

    puts("Pipelines:");
    g_tree_foreach(pipelines, print_pipeline, error);
    for (size_t i = 0; stages && i < G_N_ELEMENTS(groups); i++) {
        printf("\n%s:\n", groups[i]);
        g_tree_foreach(stages, print_stage, (void *)groups[i]);
    }
}

static int list(void *state)
{
    const struct list *self = state;
    g_autoptr(GError) error = NULL;

    if (self->pipeline)
        command_list_parameters(self->pipeline, &error);
    else
        list_all(&error);
    return command_finish(error);
}

const struct command list_command = { "list",
                                      "show the pipelines and stages, or a pipeline's parameters",
                                      options, sizeof(struct list), list };
