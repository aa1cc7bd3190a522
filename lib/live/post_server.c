#include "live/post_server.h"

#include <fcntl.h>
#include <microhttpd.h>
#include <string.h>

#include "live/token.h"

enum { MAX_CONNECTIONS = 128, MAX_PER_ADDRESS = 32, IDLE_SECONDS = 15, MAX_UPLOADS = 4 };

struct post_server {
    struct post_settings settings;
    struct MHD_Daemon *daemon;
    char *certificate, *key;
    size_t held_bytes; /* of all the bodies under way */
};

static enum MHD_Result answer(const struct post_server *self, struct MHD_Connection *connection,
                              unsigned status, const char *text)
{
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(line), line, MHD_RESPMEM_MUST_COPY);

    if (status != HTTP_OK)
        self->settings.refused(self->settings.context, text);
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, "text/plain; charset=utf-8");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    if (status == MHD_HTTP_UNAUTHORIZED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");

    enum MHD_Result result = MHD_queue_response(connection, status, response);

    MHD_destroy_response(response);
    return result;
}

static bool shows_token(const struct post_server *self, struct MHD_Connection *connection)
{
    const char *query = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "token");
    const char *header =
        MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_AUTHORIZATION);

    if (header && g_ascii_strncasecmp(header, "Bearer ", strlen("Bearer ")) == 0)
        header += strlen("Bearer ");
    return (header && token_matches(self->settings.token, header)) ||
           (query && token_matches(self->settings.token, query));
}

/* Judged by its head alone, before any of the body is read. */
static enum MHD_Result admit(const struct post_server *self, struct MHD_Connection *connection,
                             const char *method, void **body)
{
    const char *length =
        MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_CONTENT_LENGTH);

    if (!shows_token(self, connection))
        return answer(self, connection, MHD_HTTP_UNAUTHORIZED,
                      "the token is missing or wrong; end the push URL with ?token= and the token");
    if (strcmp(method, MHD_HTTP_METHOD_POST) != 0)
        return answer(self, connection, MHD_HTTP_METHOD_NOT_ALLOWED, "only POST is taken");
    if (length && g_ascii_strtoull(length, NULL, 10) > POST_MAX_BYTES)
        return answer(self, connection, MHD_HTTP_CONTENT_TOO_LARGE,
                      "the message is over 8 MiB; choose fewer sensors or a shorter batch period");
    *body = g_byte_array_new();
    return MHD_YES;
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *version, const char *data,
                                  size_t *size, void **state)
{
    struct post_server *self = context;
    GByteArray *body = *state;
    g_autoptr(GError) fault = NULL;

    if (!body)
        return admit(self, connection, method, state);
    if (*size == 0) {
        enum http_status status = self->settings.take(
            self->settings.context, (struct bytes){ body->data, body->len }, &fault);

        return answer(self, connection, status, fault ? fault->message : "ok");
    }
    if (body->len + *size > POST_MAX_BYTES || self->held_bytes > MAX_UPLOADS * POST_MAX_BYTES) {
        self->settings.refused(self->settings.context, "too much is being sent at once");
        return MHD_NO;
    }
    g_byte_array_append(body, (const uint8_t *)data, (guint)*size);
    self->held_bytes += *size;
    *size = 0;
    return MHD_YES;
}

static void on_completed(void *context, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode code)
{
    GByteArray *body = g_steal_pointer(state);

    if (!body)
        return;
    ((struct post_server *)context)->held_bytes -= body->len;
    g_byte_array_unref(body);
}

static bool read_pem(const char *path, char **text, GError **error)
{
    g_autoptr(GError) fault = NULL;

    return !path || g_file_get_contents(path, text, NULL, &fault) ||
           fail(error, "%s", fault->message);
}

struct post_server *post_server_open(const struct listener *listener, struct post_settings settings,
                                     GError **error)
{
    OWNED(post_server) self = g_new0(struct post_server, 1);

    self->settings = settings;
    if (!read_pem(settings.certificate_path, &self->certificate, error) ||
        !read_pem(settings.key_path, &self->key, error))
        return NULL;

    struct MHD_OptionItem options[] = {
        { MHD_OPTION_LISTEN_SOCKET, fcntl(listener->descriptor, F_DUPFD_CLOEXEC, 0), NULL },
        { MHD_OPTION_CONNECTION_LIMIT, MAX_CONNECTIONS, NULL },
        { MHD_OPTION_PER_IP_CONNECTION_LIMIT, MAX_PER_ADDRESS, NULL },
        { MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, NULL },
        { MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)on_completed, self },
        { self->key ? MHD_OPTION_HTTPS_MEM_KEY : MHD_OPTION_END, 0, self->key },
        { MHD_OPTION_HTTPS_MEM_CERT, 0, self->certificate },
        { MHD_OPTION_END, 0, NULL },
    };

    self->daemon = MHD_start_daemon(MHD_USE_EPOLL | (self->key ? MHD_USE_TLS : 0), 0, NULL, NULL,
                                    on_request, self, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
    if (self->daemon)
        return g_steal_pointer(&self);
    fail(error, "cannot start the server%s",
         self->key ? "; the certificate and key must be in PEM, and belong together" : "");
    return NULL;
}

void post_server_close(struct post_server *server)
{
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    g_free(server->certificate);
    g_free(server->key);
    g_free(server);
}

void post_server_run(struct post_server *server, int timeout_ms)
{
    MHD_run_wait(server->daemon, timeout_ms);
}
