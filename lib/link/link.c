#include "link/link.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static int open_descriptor(const struct endpoint *endpoint, bool writes, GError **error)
{
    /* Opening a named pipe to read must not wait: its writer may be waiting on another of ours. */
    int flags = O_CLOEXEC | (writes ? O_WRONLY | O_CREAT | O_TRUNC : O_RDONLY | O_NONBLOCK);
    int descriptor = endpoint->kind == ENDPOINT_PATH ? open(endpoint->address, flags, 0600)
                                                     : endpoint->descriptor;

    if (descriptor >= 0 && fcntl(descriptor, F_GETFD) >= 0)
        return descriptor;
    fail(error, "cannot open %s: %s", endpoint->address, g_strerror(errno));
    return -1;
}

struct inlet *link_open_inlet(const struct link_settings *settings, GError **error)
{
    if (endpoint_is_zeromq(&settings->endpoint))
        return zeromq_inlet_open(settings, error);

    int descriptor = open_descriptor(&settings->endpoint, false, error);

    return descriptor < 0 ? NULL : pipe_inlet_open(descriptor);
}

struct outlet *link_open_outlet(const struct link_settings *settings, GError **error)
{
    if (endpoint_is_zeromq(&settings->endpoint))
        return zeromq_outlet_open(settings, error);

    int descriptor = open_descriptor(&settings->endpoint, true, error);

    return descriptor < 0 ? NULL : pipe_outlet_open(descriptor);
}
