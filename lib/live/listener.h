/* A listening socket, at an address as users write it. */
#pragma once

#include <sys/socket.h>

#include "base/error.h"

struct listener {
    struct sockaddr_storage address;
    socklen_t length;
    bool is_open;
    int descriptor; /* does not block */
};

/* PORT is on loopback. HOST:PORT takes localhost, a numeric address, or * for every interface.
 * Anything else is the path of a Unix socket. Start from all zeros. */
bool listener_parse(struct listener *listener, const char *text, GError **error);

/* A Unix socket is its owner's only, and replaces one that nothing listens on. */
bool listener_open(struct listener *listener, GError **error);

/* "127.0.0.1:8000", with the port that was chosen for 0, or the path. */
char *listener_name(const struct listener *listener);

/* Whether other machines can reach it. */
bool listener_is_remote(const struct listener *listener);

void listener_close(struct listener *listener);
