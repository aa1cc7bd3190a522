/* The commands of `ethoduct`. To add one, declare it here and list it in main.c. */
#pragma once

#include "pipeline/plan.h"
#include "stage/options.h"

struct command {
    const char *name, *summary;
    const struct option_spec *options;
    size_t state_size;

    /* Gets the state that the options filled, and returns the exit status. */
    int (*run)(void *state);
};

extern const struct command run_command, check_command, graph_command, list_command, status_command,
    keys_command;

/* Prints each line on standard error. */
void command_say(const char *text);

/* Prints the error, if there is one, and returns the exit status. */
int command_finish(const GError *error);

/* PIPELINE [NAME=VALUE...], as an option group. */
struct pipeline_arguments {
    const char *pipeline;
    char **assignments;
};

extern const struct option_spec pipeline_options[];

/* Prints what a pipeline takes. */
void command_list_parameters(const char *name, GError **error);

struct plan *command_plan(const struct pipeline_arguments *arguments, enum missing missing,
                          GError **error);
