/* Who may use a socket: CURVE keys, the list of allowed clients, and owner-only ipc paths. */
#pragma once

#include "link/link.h"

/* Gives the socket its keys. For an end that binds, returns the ZAP handler's socket, without
 * which libzmq would admit any key; else NULL. */
void *gate_secure(void *context, void *socket, const struct link_settings *settings);

/* Answers one request on the handler's socket. Returns whether the client was admitted. */
bool gate_answer(void *handler, const struct link_settings *settings);

/* A listening socket at the path, or -1. libzmq's own would be open to the umask, and would replace
 * whatever is there: a file, or the socket of a running rig. */
int gate_listen(const char *path, GError **error);
