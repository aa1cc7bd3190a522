/* ethoduct: finds the command, and answers questions about them all. */
#include <string.h>

#include "base/version.h"
#include "command.h"
#include "pipeline/catalogue.h"
#include "stage/describe.h"

#define SUMMARY "run, check and watch pipelines of stages"

static const struct command *const commands[] = {
    &run_command,    &check_command, &graph_command, &list_command,
    &status_command, &keys_command,  NULL,
};

static const struct option_spec help_option[] = {
    { .name = "help", .letter = 'h', .type = OPTION_FLAG, .help = "show the options" },
    { 0 },
};

static int dispatch(const struct command *command, int argc, char **argv)
{
    g_autofree void *state = g_malloc0(command->state_size);
    g_autofree char *name = g_strconcat("ethoduct ", command->name, NULL);
    g_autoptr(GArray) options = options_new();
    g_autoptr(GError) error = NULL;
    bool help = false;

    options_bind(options, command->options, state);
    options_bind(options, help_option, &help);
    if (!options_parse(options, argc, argv, &error) ||
        (!help && !options_check_required(options, &error))) {
        g_autoptr(GError) usage = NULL;

        fail_usage(&usage, "%s (see %s --help)", error->message, name);
        return command_finish(usage);
    }
    if (!help)
        return command->run(state);
    if (options_given(options, "PIPELINE"))
        command_list_parameters(options_at(options, 0)->given, &error);
    else
        describe_help(stdout, name, command->summary, options);
    return command_finish(error);
}

static void print_help(FILE *out)
{
    fputs("ethoduct - " SUMMARY "\n\nUsage: ethoduct COMMAND [OPTION...] [ARGUMENT...]\n\n", out);
    for (const struct command *const *command = commands; *command; command++)
        fprintf(out, "  %-8s %s\n", (*command)->name, (*command)->summary);
    fputs("\nFor instance: ethoduct run watch input=wrist.csv report=day.html\n"
          "Details: ethoduct COMMAND --help, man ethoduct\n",
          out);
}

static gboolean add_name(void *name, void *path, void *names)
{
    g_strv_builder_add(names, name);
    return FALSE;
}

/* The manual and the completions see one command that has the named options of them all. */
static void describe(bool as_man)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GTree) pipelines = catalogue_pipelines();
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);

    for (const struct command *const *command = commands; *command; command++)
        g_strv_builder_add(names, (*command)->name);
    if (!as_man)
        g_tree_foreach(pipelines, add_name, names);

    g_auto(GStrv) words = g_strv_builder_end(names);
    const struct option_spec operands[] = {
        { .name = "COMMAND",
          .operand = true,
          .required = true,
          .type = OPTION_CHOICE,
          .choices = (const char *const *)words,
          .help = "what to do" },
        { .name = "ARGUMENT",
          .operand = true,
          .type = OPTION_TEXTS,
          .help = "as the command says above" },
        { 0 },
    };
    char **unused = NULL;
    g_autoptr(GArray) options = options_new();

    options_bind(options, operands, &unused);
    for (const struct command *const *command = commands; *command; command++) {
        g_ptr_array_add(states, g_malloc0((*command)->state_size));
        options_bind(options, (*command)->options, states->pdata[states->len - 1]);
    }
    for (guint i = options->len; i-- > G_N_ELEMENTS(operands) - 1;)
        if (options_at(options, i)->spec->operand)
            g_array_remove_index(options, i);
    options_bind(options, help_option, &unused);
    if (as_man)
        describe_man(stdout, "ethoduct", SUMMARY, options);
    else
        describe_bash(stdout, "ethoduct", options);
}

int main(int argc, char **argv)
{
    const char *word = argc > 1 ? argv[1] : "";
    g_autoptr(GError) error = NULL;

    for (const struct command *const *command = commands; *command; command++)
        if (strcmp((*command)->name, word) == 0)
            return dispatch(*command, argc - 1, argv + 1);
    if (argc < 2) {
        print_help(stderr);
        return ERROR_USAGE;
    }
    if (g_strv_contains(NAMES("--help", "-h", "help"), word))
        print_help(stdout);
    else if (strcmp(word, "--version") == 0)
        puts("ethoduct " ETHODUCT_VERSION);
    else if (strcmp(word, "--describe") == 0 && argc == 3 &&
             g_strv_contains(NAMES("man", "bash"), argv[2]))
        describe(strcmp(argv[2], "man") == 0);
    else
        fail_usage(&error, "unknown command '%s' (see ethoduct --help)", word);
    return command_finish(error);
}
