#include "link/gate.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "link/zeromq.h"

/* The parts of a request, from ZeroMQ RFC 27. */
enum { ZAP_VERSION, ZAP_REQUEST_ID, ZAP_CLIENT_KEY = 6, ZAP_PARTS, ZAP_PART_BYTES = 256 };

void *gate_secure(void *context, void *socket, const struct link_settings *settings)
{
    zmq.setsockopt(socket, ZMQ_CURVE_SECRETKEY, &settings->own->secret, KEY_BYTES);
    if (!settings->endpoint.binds) {
        zmq.setsockopt(socket, ZMQ_CURVE_PUBLICKEY, &settings->own->public, KEY_BYTES);
        zmq.setsockopt(socket, ZMQ_CURVE_SERVERKEY, settings->trusted, KEY_BYTES);
        return NULL;
    }

    void *handler = zmq.socket(context, ZMQ_REP);

    if (zmq.bind(handler, "inproc://zeromq.zap.01") != 0 ||
        zmq.setsockopt(socket, ZMQ_CURVE_SERVER, &(int){ 1 }, sizeof(int)) != 0)
        g_error("cannot check clients' keys: %s", zmq.strerror(errno));
    return handler;
}

bool gate_answer(void *handler, const struct link_settings *settings)
{
    char parts[ZAP_PARTS][ZAP_PART_BYTES];
    int sizes[ZAP_PARTS];
    bool admitted = false;

    for (size_t i = 0; i < ZAP_PARTS; i++)
        sizes[i] = zmq.recv(handler, parts[i], ZAP_PART_BYTES, ZMQ_DONTWAIT);
    for (size_t i = 0; i < settings->trusted_count && sizes[ZAP_CLIENT_KEY] == KEY_BYTES; i++)
        admitted |= memcmp(parts[ZAP_CLIENT_KEY], &settings->trusted[i], KEY_BYTES) == 0;
    for (size_t i = ZAP_VERSION; i <= ZAP_REQUEST_ID; i++)
        zmq.send(handler, parts[i], (size_t)CLAMP(sizes[i], 0, ZAP_PART_BYTES), ZMQ_SNDMORE);
    zmq.send(handler, admitted ? "200" : "400", 3, ZMQ_SNDMORE);
    zmq.send(handler, "", 0, ZMQ_SNDMORE); /* status text */
    zmq.send(handler, "", 0, ZMQ_SNDMORE); /* user */
    zmq.send(handler, "", 0, 0);           /* metadata */
    return admitted;
}

static int new_socket(void)
{
    return socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
}

static void remove_if_abandoned(const struct sockaddr_un *address)
{
    struct stat status;

    if (lstat(address->sun_path, &status) != 0 || !S_ISSOCK(status.st_mode))
        return;

    int probe = new_socket();

    if (connect(probe, address, sizeof *address) != 0 && errno == ECONNREFUSED)
        unlink(address->sun_path);
    close(probe);
}

int gate_listen(const char *path, GError **error)
{
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    int listener = new_socket();

    g_strlcpy(address.sun_path, path, sizeof address.sun_path);
    remove_if_abandoned(&address);
    /* Linux gives the file the mode that the socket has when it is bound. */
    if (fchmod(listener, 0600) == 0 && bind(listener, &address, sizeof address) == 0 &&
        listen(listener, SOMAXCONN) == 0)
        return listener;
    fail(error, "cannot bind ipc://%s: %s", path,
         errno == EADDRINUSE ? "a file or a running stage has that path" : g_strerror(errno));
    close(listener);
    return -1;
}
