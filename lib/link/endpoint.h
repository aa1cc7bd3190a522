/* Where a link leads, as the user wrote it. See ethoduct-links(7). */
#pragma once

#include "base/error.h"

enum endpoint_kind { ENDPOINT_DESCRIPTOR, ENDPOINT_PATH, ENDPOINT_IPC, ENDPOINT_TCP };

struct endpoint {
    enum endpoint_kind kind;
    int descriptor;
    const char *address; /* a path, or ZeroMQ's form; points into the parsed text */
    bool binds;
    bool remote; /* other machines can be at the far end */
};

bool endpoint_parse(const char *text, bool writes, struct endpoint *endpoint, GError **error);

static inline bool endpoint_is_zeromq(const struct endpoint *endpoint)
{
    return endpoint->kind == ENDPOINT_IPC || endpoint->kind == ENDPOINT_TCP;
}

/* What follows ipc:// or tcp://. */
static inline const char *endpoint_place(const struct endpoint *endpoint)
{
    return endpoint->address + sizeof "ipc://" - 1;
}
