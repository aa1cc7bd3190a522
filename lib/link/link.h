/* Opens the ends of links, of any kind. See ethoduct-links(7). */
#pragma once

#include "link/endpoint.h"
#include "link/keys.h"
#include "stream/link.h"

/* What it points to must outlive the link. Only ZeroMQ links use more than the endpoint. */
struct link_settings {
    struct endpoint endpoint;
    const struct key_pair *own; /* NULL for a link without keys */
    const struct key *trusted;  /* the clients that may connect, or the one server */
    size_t trusted_count;
    int64_t wait;              /* nanoseconds, for a first peer */
    int64_t timeout;           /* nanoseconds, for a peer that was cut off */
    int (*stop_request)(void); /* non-zero once a writer should give up waiting */
    void (*note)(void *context, const char *text); /* called from any thread */
    void *context;
};

struct inlet *link_open_inlet(const struct link_settings *settings, GError **error);
struct outlet *link_open_outlet(const struct link_settings *settings, GError **error);

/* The ZeroMQ kinds of the above. */
struct inlet *zeromq_inlet_open(const struct link_settings *settings, GError **error);
struct outlet *zeromq_outlet_open(const struct link_settings *settings, GError **error);
