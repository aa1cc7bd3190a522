#include "command.h"

#include <stdio.h>

const struct option_spec pipeline_options[] = {
    { .name = "PIPELINE",
      .operand = true,
      .required = true,
      .type = OPTION_PATH,
      .offset = offsetof(struct pipeline_arguments, pipeline),
      .help = "a pipeline file, or the name of a shipped one" },
    { .name = "NAME=VALUE",
      .operand = true,
      .type = OPTION_TEXTS,
      .offset = offsetof(struct pipeline_arguments, assignments),
      .help = "a parameter (ethoduct list PIPELINE shows them), or STAGE.OPTION=VALUE" },
    { 0 },
};

void command_say(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    for (char **line = lines; *line; line++) {
        for (char *at = *line; *at;
             at++) /* messages quote files, which must not drive the terminal */
            if (g_ascii_iscntrl(*at))
                *at = '?';
        fprintf(stderr, "ethoduct: %s\n", *line);
    }
}

int command_finish(const GError *error)
{
    if (!error)
        return fflush(stdout) == 0 ? 0 : ERROR_DATA;
    command_say(error->message);
    return error->code;
}

struct plan *command_plan(const struct pipeline_arguments *arguments, enum missing missing,
                          GError **error)
{
    OWNED(pipeline) pipeline = pipeline_read(arguments->pipeline, error);

    if (!pipeline)
        return NULL;
    for (char **assignment = arguments->assignments; assignment && *assignment; assignment++)
        if (!parameters_assign(pipeline, *assignment, error))
            return NULL;
    return plan_new(pipeline, missing, error);
}
