#include "features/inputs.h"

#include <string.h>

static void clear_input(void *input)
{
    g_free(((struct feature_input *)input)->prefix);
}

static GArray *new_inputs(void)
{
    GArray *inputs = g_array_new(FALSE, FALSE, sizeof(struct feature_input));

    g_array_set_clear_func(inputs, clear_input);
    return inputs;
}

GArray *inputs_of_signals(const char *const *names)
{
    GArray *inputs = new_inputs();

    for (size_t signal = 0; names[signal]; signal++) {
        struct feature_input input = { { signal }, g_strconcat(names[signal], "_", NULL), -1 };

        g_array_append_val(inputs, input);
    }
    return inputs;
}

/* If the signal is a sensor's x, finds its three axes and returns the prefix of their names. */
static char *find_sensor(const char *const *names, size_t signal, size_t axes[SENSOR_AXES])
{
    if (!g_str_has_suffix(names[signal], "x"))
        return NULL;

    g_autofree char *name = g_strdup(names[signal]);
    size_t last = strlen(name) - 1;

    for (size_t axis = 0; axis < SENSOR_AXES; axis++) {
        name[last] = "xyz"[axis];
        for (axes[axis] = 0; names[axes[axis]] && strcmp(names[axes[axis]], name) != 0;)
            axes[axis]++;
        if (!names[axes[axis]])
            return NULL;
    }
    return g_strndup(name, last);
}

GArray *inputs_of_sensors(const char *const *names)
{
    GArray *inputs = new_inputs();

    for (size_t signal = 0; names[signal]; signal++) {
        struct feature_input input = { .right = -1 };

        input.prefix = find_sensor(names, signal, input.signals);
        if (input.prefix)
            g_array_append_val(inputs, input);
    }
    return inputs;
}

/* NULL if the prefix does not hold "left". */
static char *instead_of_left(const char *prefix, const char *word)
{
    const char *at = strcasestr(prefix, "left");

    return at ? g_strdup_printf("%.*s%s%s", (int)(at - prefix), prefix, word, at + strlen("left"))
              : NULL;
}

void inputs_pair_sides(GArray *sensors)
{
    for (guint i = 0; i < sensors->len; i++) {
        struct feature_input *left = &g_array_index(sensors, struct feature_input, i);
        g_autofree char *wanted = instead_of_left(left->prefix, "right");

        for (guint j = 0; wanted && left->right < 0 && j < sensors->len; j++) {
            struct feature_input *right = &g_array_index(sensors, struct feature_input, j);

            if (g_ascii_strcasecmp(right->prefix, wanted) != 0)
                continue;

            g_autofree char *prefix = left->prefix;

            g_free(right->prefix);
            left->prefix = instead_of_left(prefix, "larger");
            right->prefix = instead_of_left(prefix, "smaller");
            left->right = (int)j;
        }
    }
}
