#include "stream/schema.h"

#include <string.h>

static const struct step {
    const char *from, *to, *command;
} steps[] = {
    { "samples", "windows", "window 2s" },    { "windows", "features", "wvfeat" },
    { "features", "predictions", "bagtree" }, { "table", "predictions", "classify MODEL" },
    { "predictions", "episodes", "bouts" },
};

static const struct step *step_from(const char *schema)
{
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        if (strcmp(steps[i].from, schema) == 0)
            return &steps[i];
    return NULL;
}

bool schema_accept(const char *schema, const char *const *accepted, GError **error)
{
    if (!accepted || g_strv_contains(accepted, schema))
        return true;

    g_autoptr(GString) commands = g_string_new(NULL);
    g_autofree char *wanted = g_strjoinv(" or ", (char **)accepted);

    for (const struct step *step = step_from(schema); step; step = step_from(step->to)) {
        g_string_append_printf(commands, "%s%s", commands->len ? " | " : "", step->command);
        if (g_strv_contains(accepted, step->to))
            return fail(error, "got %s, needs %s; put %s before it", schema, step->to,
                        commands->str);
    }
    return fail(error, "got %s, needs %s; check the order of the stages", schema, wanted);
}
