#include "stage/links.h"

#include <string.h>
#include <unistd.h>

#include "stage/runtime.h"
#include "stage/signals.h"

static size_t count_of(char **list)
{
    return list ? g_strv_length(list) : 0;
}

static struct link_settings *settings_at(const GArray *list, size_t index)
{
    return (struct link_settings *)(void *)list->data + index;
}

static void note(void *stage, const char *text)
{
    stage_note(stage, "%s", text);
}

static bool read_keys(struct links *links, GError **error)
{
    if (!links->key_path != (!links->allow_paths && !links->server_paths))
        return fail_usage(error, "--link-key goes with --link-allow at the end that binds, and "
                                 "with --link-server at the end that connects");
    for (size_t i = 0; i < count_of(links->allow_paths); i++)
        if (!keys_read_public(links->allow_paths[i], links->allowed, error))
            return false;
    for (size_t i = 0; i < count_of(links->server_paths); i++)
        if (!keys_read_public(links->server_paths[i], links->servers, error))
            return false;
    return !links->key_path || keys_read_pair(links->key_path, &links->own, error);
}

static bool has_tcp(const struct links *links)
{
    char **lists[] = { links->operands, links->in, links->out, links->tap };

    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++)
        for (size_t i = 0; i < count_of(lists[list]); i++)
            if (strstr(lists[list][i], "tcp://"))
                return true;
    return links->only_in && strstr(links->only_in, "tcp://");
}

static bool secure(struct links *links, struct link_settings *settings, GError **error)
{
    bool binds = settings->endpoint.binds;
    const GArray *keys = binds ? links->allowed : links->servers;
    size_t first = binds || keys->len == 1 ? 0 : links->connecting;

    if (settings->endpoint.kind == ENDPOINT_IPC && has_tcp(links)) /* the keys are for those */
        return true;
    *(binds ? &links->binding : &links->connecting) += 1;
    if (keys->len == 0)
        return !settings->endpoint.remote ||
               fail_usage(error,
                          "%s reaches other machines, so it needs --link-key and %s; "
                          "`ethoduct keys` makes the keys",
                          settings->endpoint.address, binds ? "--link-allow" : "--link-server");
    settings->own = &links->own;
    settings->trusted = (const struct key *)keys->data + MIN(first, keys->len - 1);
    settings->trusted_count = binds ? keys->len : 1;
    return true;
}

static bool plan(struct stage *stage, const char *text, GArray *list, GError **error)
{
    struct links *links = &stage->links;
    struct link_settings settings = { .wait = links->wait,
                                      .timeout = links->timeout,
                                      .stop_request = signals_stop_request,
                                      .note = note,
                                      .context = stage };
    const struct endpoint *endpoint = &settings.endpoint;

    if (!endpoint_parse(text, list != links->in_settings, &settings.endpoint, error) ||
        (endpoint_is_zeromq(endpoint) && !secure(links, &settings, error)))
        return false;
    if (list == links->tap_settings && !(endpoint_is_zeromq(endpoint) && endpoint->binds))
        return fail_usage(error, "--tap needs an ipc:// or tcp:// endpoint to bind");
    for (size_t i = 0; i < list->len; i++)
        if (strcmp(settings_at(list, i)->endpoint.address, endpoint->address) == 0 &&
            (list != links->in_settings || endpoint->kind != ENDPOINT_PATH))
            return fail_usage(error, "%s is given twice", text);
    g_array_append_val(list, settings);
    return true;
}

static bool plan_named_input(struct stage *stage, const char *text, GError **error)
{
    struct links *links = &stage->links;
    size_t length = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-");
    g_autofree char *name = g_strndup(text, length);

    if (length == 0 || text[length] != '=')
        return fail_usage(error, "name each input with letters and digits, as in left=%s", text);
    if (links->input_count == LINKS_MAX_INPUTS)
        return fail_usage(error, "takes at most %d inputs", LINKS_MAX_INPUTS);
    for (size_t i = 0; i < links->input_count; i++)
        if (g_strcmp0(links->inputs[i].name, name) == 0)
            return fail_usage(error, "two inputs are named %s", name);
    links->inputs[links->input_count++].name = g_steal_pointer(&name);
    return plan(stage, text + length + 1, links->in_settings, error);
}

static bool plan_inputs(struct stage *stage, GError **error)
{
    struct links *links = &stage->links;

    links->inputs = g_new0(struct input_link, count_of(links->operands) + count_of(links->in) + 1);
    for (size_t i = 0; i < count_of(links->operands); i++)
        if (!plan_named_input(stage, links->operands[i], error))
            return false;
    for (size_t i = 0; i < count_of(links->in); i++)
        if (!plan_named_input(stage, links->in[i], error))
            return false;
    if (stage->spec->kind == STAGE_SOURCE || stage->spec->several_inputs)
        return true;
    links->input_count = 1;
    return plan(stage, links->only_in ? links->only_in : "-", links->in_settings, error);
}

bool links_plan(struct stage *stage, GError **error)
{
    struct links *links = &stage->links;

    links->allowed = g_array_new(FALSE, FALSE, sizeof(struct key));
    links->servers = g_array_new(FALSE, FALSE, sizeof(struct key));
    links->in_settings = g_array_new(FALSE, FALSE, sizeof(struct link_settings));
    links->out_settings = g_array_new(FALSE, FALSE, sizeof(struct link_settings));
    links->tap_settings = g_array_new(FALSE, FALSE, sizeof(struct link_settings));
    links->taps = g_ptr_array_new_with_free_func((GDestroyNotify)tap_close);
    if (stage->spec->kind != STAGE_SINK && !links->out)
        plan(stage, "-", links->out_settings, error);
    if (!read_keys(links, error) || !plan_inputs(stage, error))
        return false;
    for (size_t i = 0; i < count_of(links->out); i++)
        if (!plan(stage, links->out[i], links->out_settings, error))
            return false;
    for (size_t i = 0; i < count_of(links->tap); i++)
        if (!plan(stage, links->tap[i], links->tap_settings, error))
            return false;
    if (links->allow_paths && links->binding == 0)
        return fail_usage(error, "--link-allow is for the end that binds; use --link-server");
    if (links->server_paths && links->connecting == 0)
        return fail_usage(error, "--link-server is for the end that connects; use --link-allow");
    return links->servers->len <= 1 || links->servers->len == links->connecting ||
           fail_usage(error, "give one --link-server key, or one for each of the %zu endpoints",
                      links->connecting);
}

static bool is_terminal(const struct link_settings *settings)
{
    return settings->endpoint.kind == ENDPOINT_DESCRIPTOR && isatty(settings->endpoint.descriptor);
}

struct outlet *links_open_outputs(struct links *links, bool *shows_table, GError **error)
{
    g_autoptr(GPtrArray) outlets = g_ptr_array_new();

    for (size_t i = 0; i < links->out_settings->len; i++) {
        const struct link_settings *settings = settings_at(links->out_settings, i);
        struct outlet *outlet = is_terminal(settings) ? NULL : link_open_outlet(settings, error);

        *shows_table |= is_terminal(settings);
        if (outlet)
            g_ptr_array_add(outlets, outlet);
    }
    for (size_t i = 0; i < links->tap_settings->len && !*error; i++) {
        struct tap *tap = tap_open(settings_at(links->tap_settings, i), error);

        if (tap)
            g_ptr_array_add(links->taps, tap);
    }
    return outlets->len ? fanout_open((struct outlet **)outlets->pdata, outlets->len) : NULL;
}

bool links_open_inputs(struct links *links, GError **error)
{
    for (size_t i = 0; i < links->in_settings->len; i++) {
        struct inlet *inlet = link_open_inlet(settings_at(links->in_settings, i), error);

        if (!inlet)
            return false;
        links->inputs[i].descriptor = inlet->descriptor;
        links->inputs[i].reader = stream_reader_new(inlet);
    }
    return true;
}

void links_close(struct links *links)
{
    if (!links->taps)
        return;
    for (size_t i = 0; i < links->input_count; i++) {
        stream_reader_free(links->inputs[i].reader);
        g_free(links->inputs[i].name);
    }
    g_free(links->inputs);
    g_ptr_array_unref(links->taps);
    g_array_unref(links->allowed);
    g_array_unref(links->servers);
    g_array_unref(links->in_settings);
    g_array_unref(links->out_settings);
    g_array_unref(links->tap_settings);
}
