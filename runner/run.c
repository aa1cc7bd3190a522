/* ethoduct run, and ethoduct check, which stops short of running. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "command.h"
#include "rig/keeper.h"
#include "rig/rig.h"

struct run {
    struct pipeline_arguments arguments;
    int64_t grace;
    bool check_only;
    const struct plan *plan;
};

static const struct option_spec run_options[] = {
    { .type = OPTION_GROUP, .group = pipeline_options, .offset = offsetof(struct run, arguments) },
    { .name = "grace",
      .type = OPTION_DURATION,
      .offset = offsetof(struct run, grace),
      .fallback = "8s",
      .min = 0,
      .max = 86400,
      .help = "how long a run may take to stop before the stage that holds it up is killed" },
    { 0 },
};

static int work(void *context)
{
    const struct run *self = context;
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) warnings = g_string_new(NULL);
    OWNED(rig) rig = rig_new(self->plan, self->check_only, &error);
    bool is_sound = rig && rig_check(rig, warnings, &error);

    command_say(warnings->str);
    if (is_sound && self->check_only)
        printf("%s: no faults found\n", self->plan->name);
    else if (is_sound)
        rig_run(rig, self->grace, &error);
    return command_finish(error);
}

static int run(void *state)
{
    struct run *self = state;
    g_autoptr(GError) error = NULL;
    OWNED(plan)
    plan = command_plan(&self->arguments, self->check_only ? MISSING_LEFT_OUT : MISSING_REFUSED,
                        &error);

    if (!plan)
        return command_finish(error);
    if (self->check_only) /* what a run would read there is not at hand */
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    plan_add_adapters(plan);
    self->plan = plan;
    return keeper_run(work, self);
}

static int check(void *state)
{
    ((struct run *)state)->check_only = true;
    return run(state);
}

const struct command run_command = { "run", "run a pipeline, and supervise its stages", run_options,
                                     sizeof(struct run), run };

const struct command check_command = { "check", "find a pipeline's faults without running it",
                                       pipeline_options, sizeof(struct run), check };
