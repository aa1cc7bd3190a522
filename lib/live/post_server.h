/* An HTTP server that takes POSTs from whoever shows the token, on the caller's own thread. */
#pragma once

#include "base/bytes.h"
#include "live/listener.h"

enum { POST_MAX_BYTES = 8 << 20 };

enum http_status { HTTP_OK = 200, HTTP_BAD_REQUEST = 400, HTTP_CONFLICT = 409 };

struct post_settings {
    const char *token;
    const char *certificate_path, *key_path; /* PEM, for HTTPS; or NULL */

    /* Sets the error unless it returns HTTP_OK. */
    enum http_status (*take)(void *context, struct bytes body, GError **error);
    void (*refused)(void *context, const char *reason);
    void *context;
};

struct post_server;

/* The listener is open, and outlives the server. */
struct post_server *post_server_open(const struct listener *listener, struct post_settings settings,
                                     GError **error);
void post_server_close(struct post_server *server);
DEFINE_OWNED(post_server, post_server_close)

/* Waits up to that long, and handles what has come. */
void post_server_run(struct post_server *server, int timeout_ms);
