/* ethoduct status */
#include "rig/status.h"
#include "command.h"

struct status {
    const char *run;
    int64_t period;
    bool json;
};

static const struct option_spec options[] = {
    { .name = "RUN",
      .operand = true,
      .type = OPTION_TEXT,
      .offset = offsetof(struct status, run),
      .help = "a pipeline's name, or the process number of its run (default: all)" },
    { .name = "period",
      .type = OPTION_DURATION,
      .offset = offsetof(struct status, period),
      .fallback = "1s",
      .min = 0.01,
      .max = 3600,
      .help = "how long status watches, to measure rates" },
    { .name = "json",
      .type = OPTION_FLAG,
      .offset = offsetof(struct status, json),
      .help = "write each link's status as a line of JSON" },
    { 0 },
};

static int status(void *state)
{
    const struct status *self = state;
    g_autoptr(GError) error = NULL;

    status_report(stdout, self->run, self->period, self->json, &error);
    return command_finish(error);
}

const struct command status_command = { "status",
                                        "show each link's rate, lag and gaps in running pipelines",
                                        options, sizeof(struct status), status };
