/* ethoduct keys */
#include <stdio.h>

#include "command.h"
#include "link/keys.h"

struct keys {
    char **names;
};

static const struct option_spec options[] = {
    { .name = "NAME",
      .operand = true,
      .required = true,
      .type = OPTION_PATHS,
      .offset = offsetof(struct keys, names),
      .help = "write NAME.key, which stays on its machine, and NAME.pub" },
    { 0 },
};

static int make_keys(void *state)
{
    const struct keys *self = state;
    g_autoptr(GError) error = NULL;

    for (char **name = self->names; *name && keys_make(*name, &error); name++)
        printf("%s.key is secret; give %s.pub to the other end\n", *name, *name);
    return command_finish(error);
}

const struct command keys_command = { "keys", "make keys for links between machines", options,
                                      sizeof(struct keys), make_keys };
