#include "link/endpoint.h"

#include <arpa/inet.h>
#include <stdint.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

static bool skip(const char **text, const char *prefix)
{
    if (!g_str_has_prefix(*text, prefix))
        return false;
    *text += strlen(prefix);
    return true;
}

static bool is_loopback(const char *host)
{
    struct in_addr address;

    if (inet_pton(AF_INET, host, &address) == 1)
        return ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    return strcmp(host, "localhost") == 0 || strcmp(host, "[::1]") == 0;
}

static bool has_port(const char *text)
{
    const char *colon = strrchr(text, ':');

    return colon && colon > text && !strchr(text, '/') &&
           g_ascii_string_to_unsigned(colon + 1, 10, 1, UINT16_MAX, NULL, NULL);
}

static bool parse_tcp(const char *place, struct endpoint *endpoint, GError **error)
{
    if (!has_port(place))
        return fail_usage(error, "%s needs a host and a port, as in tcp://localhost:5601",
                          endpoint->address);

    g_autofree char *host = g_strndup(place, (size_t)(strrchr(place, ':') - place));

    endpoint->kind = ENDPOINT_TCP;
    endpoint->remote = !is_loopback(host);
    endpoint->binds |= strcmp(host, "*") == 0;
    return true;
}

static bool parse_ipc(const char *path, struct endpoint *endpoint, GError **error)
{
    size_t longest = sizeof((struct sockaddr_un){ 0 }).sun_path - 1;

    endpoint->kind = ENDPOINT_IPC;
    /* An abstract socket, @NAME, has no owner. */
    if (!*path || *path == '@' || strlen(path) > longest)
        return fail_usage(error, "%s needs the path of a file, of at most %zu bytes",
                          endpoint->address, longest);
    return true;
}

bool endpoint_parse(const char *text, bool writes, struct endpoint *endpoint, GError **error)
{
    const char *rest = text;
    bool binds = skip(&rest, "bind:") || (!skip(&rest, "connect:") && writes);
    guint64 number;

    *endpoint = (struct endpoint){ .address = rest, .binds = binds };
    if (skip(&rest, "ipc://"))
        return parse_ipc(rest, endpoint, error);
    if (skip(&rest, "tcp://"))
        return parse_tcp(rest, endpoint, error);
    if (rest != text || !*text || strstr(text, "://") ||
        (has_port(text) && !g_str_has_prefix(text, "fd:")))
        return fail_usage(error,
                          "'%s' is not an endpoint; write ipc://PATH, tcp://HOST:PORT, fd:N, - or "
                          "a file's path",
                          text);
    if (strcmp(text, "-") == 0)
        endpoint->descriptor = writes ? STDOUT_FILENO : STDIN_FILENO;
    else if (!skip(&rest, "fd:") && !skip(&rest, "/dev/fd/"))
        endpoint->kind = ENDPOINT_PATH;
    else if (g_ascii_string_to_unsigned(rest, 10, 0, INT_MAX, &number, NULL))
        endpoint->descriptor = (int)number;
    else
        return fail_usage(error, "%s needs the number of a descriptor, as in fd:3", text);
    return true;
}
