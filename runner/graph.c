/* ethoduct graph */
#include "pipeline/graph.h"
#include "command.h"

struct graph {
    struct pipeline_arguments arguments;
    bool dot;
};

static const struct option_spec options[] = {
    { .type = OPTION_GROUP,
      .group = pipeline_options,
      .offset = offsetof(struct graph, arguments) },
    { .name = "dot",
      .type = OPTION_FLAG,
      .offset = offsetof(struct graph, dot),
      .help = "write the graph in DOT, for Graphviz" },
    { 0 },
};

static int graph(void *state)
{
    const struct graph *self = state;
    g_autoptr(GError) error = NULL;
    OWNED(plan) plan = command_plan(&self->arguments, MISSING_SHOWN, &error);

    if (plan)
        (self->dot ? graph_dot : graph_text)(stdout, plan);
    return command_finish(error);
}

const struct command graph_command = { "graph", "draw a pipeline", options, sizeof(struct graph),
                                       graph };
