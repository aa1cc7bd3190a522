#include "live/listener.h"

#include <errno.h>
#include <netdb.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum { BACKLOG = 64 };

static const char *path_of(const struct listener *listener)
{
    return listener->address.ss_family == AF_UNIX
               ? ((const struct sockaddr_un *)&listener->address)->sun_path
               : NULL;
}

static bool parse_path(struct listener *listener, const char *path, GError **error)
{
    struct sockaddr_un *address = (struct sockaddr_un *)&listener->address;

    address->sun_family = AF_UNIX;
    listener->length = sizeof *address;
    return (*path && g_strlcpy(address->sun_path, path, sizeof address->sun_path) <
                         sizeof address->sun_path) ||
           fail_usage(error, "a socket's path must have 1 to %zu bytes",
                      sizeof address->sun_path - 1);
}

bool listener_parse(struct listener *listener, const char *text, GError **error)
{
    const char *colon = strrchr(text, ':'), *port = colon ? colon + 1 : text;

    if (!strstr(text, "://") &&
        (strchr(text, '/') || (!colon && text[strspn(text, G_CSET_DIGITS)])))
        return parse_path(listener, text, error);

    g_autofree char *host = g_strndup(text, colon ? (size_t)(colon - text) : 0);
    const char *numeric = g_strstrip(g_strdelimit(host, "[]", ' '));
    struct addrinfo hints = { .ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM }, *found;

    if (!*numeric || strcmp(numeric, "localhost") == 0)
        numeric = "127.0.0.1";
    else if (strcmp(numeric, "*") == 0)
        numeric = "0.0.0.0";
    if (!g_ascii_string_to_unsigned(port, 10, 0, G_MAXUINT16, NULL, NULL) ||
        getaddrinfo(numeric, port, &hints, &found) != 0)
        return fail_usage(error,
                          "'%s' is not an address; give a port, an IP address and a port such as "
                          "192.168.1.5:8000, or a socket's path",
                          text);
    memcpy(&listener->address, found->ai_addr, listener->length = found->ai_addrlen);
    freeaddrinfo(found);
    return true;
}

static void remove_dead_socket(const struct listener *listener)
{
    struct stat status;
    int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);

    if (lstat(path_of(listener), &status) == 0 && S_ISSOCK(status.st_mode) &&
        connect(probe, (const struct sockaddr *)&listener->address, listener->length) != 0 &&
        errno == ECONNREFUSED)
        unlink(path_of(listener));
    close(probe);
}

bool listener_open(struct listener *listener, GError **error)
{
    struct sockaddr *address = (struct sockaddr *)&listener->address;
    g_autofree char *name = listener_name(listener);

    if (path_of(listener))
        remove_dead_socket(listener);

    int descriptor = socket(address->sa_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);

    /* A Unix socket's file takes the mode that the socket has when it is bound. */
    if (descriptor < 0 || fchmod(descriptor, 0600) != 0 ||
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){ 1 }, sizeof(int)) != 0 ||
        bind(descriptor, address, listener->length) != 0 || listen(descriptor, BACKLOG) != 0) {
        fail(error, "cannot listen on %s: %s", name, g_strerror(errno));
        close(descriptor);
        return false;
    }
    if (!path_of(listener))
        getsockname(descriptor, address, &listener->length);
    listener->descriptor = descriptor;
    listener->is_open = true;
    return true;
}

char *listener_name(const struct listener *listener)
{
    char host[NI_MAXHOST] = "", port[NI_MAXSERV] = "";

    if (path_of(listener))
        return g_strdup(path_of(listener));
    getnameinfo((const struct sockaddr *)&listener->address, listener->length, host, sizeof host,
                port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    return g_strdup_printf(strchr(host, ':') ? "[%s]:%s" : "%s:%s", host, port);
}

bool listener_is_remote(const struct listener *listener)
{
    g_autofree char *name = listener_name(listener);

    return !path_of(listener) && !g_str_has_prefix(name, "127.") &&
           !g_str_has_prefix(name, "[::1]");
}

void listener_close(struct listener *listener)
{
    if (!listener->is_open)
        return;
    if (path_of(listener))
        unlink(path_of(listener));
    close(listener->descriptor);
    listener->is_open = false;
}
