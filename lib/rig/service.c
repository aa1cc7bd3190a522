/* The protocol is one datagram. Loading libsystemd for it would slow every short run. */
#include "rig/service.h"

#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "rig/pulse.h"

enum { STARTING_LOOK_US = 20000 };

struct service service_open(void)
{
    const char *period = g_getenv("WATCHDOG_USEC");
    struct service service = { .socket = g_strdup(g_getenv("NOTIFY_SOCKET")),
                               .watchdog = period ? g_ascii_strtoll(period, NULL, 10) : 0 };

    g_unsetenv("NOTIFY_SOCKET");
    g_unsetenv("WATCHDOG_USEC");
    g_unsetenv("WATCHDOG_PID");
    return service;
}

void service_close(struct service *service)
{
    g_free(service->socket);
}

void service_notify(const struct service *service, const char *format, ...)
{
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    size_t length = service->socket ? strlen(service->socket) : 0;
    va_list arguments;

    if (length == 0 || length >= sizeof address.sun_path)
        return;
    memcpy(address.sun_path, service->socket, length);
    if (address.sun_path[0] == '@')
        address.sun_path[0] = '\0';
    va_start(arguments, format);

    g_autofree char *text = g_strdup_vprintf(format, arguments);
    int descriptor = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);

    va_end(arguments);
    if (descriptor < 0)
        return;
    sendto(descriptor, text, strlen(text), 0, (struct sockaddr *)&address,
           (socklen_t)(offsetof(struct sockaddr_un, sun_path) + length));
    close(descriptor);
}

/* A source listens before its first beat. */
static bool has_started(const struct rig *rig)
{
    for (const struct process *at = rig->processes; at < rig->processes + rig->count; at++)
        if (at->slot->fault ||
            (at->node->kind == NODE_STAGE && (at->slot->state != SLOT_STARTED || !at->slot->beats)))
            return false;
    return true;
}

static void attend_watchdog(struct service *service, const struct rig *rig, int64_t now)
{
    const struct process *stuck = pulse_stuck(rig, service->fed_moment);

    if (!stuck) {
        service_notify(service, "WATCHDOG=1%s", service->warned ? "\nSTATUS=running" : "");
        service->fed_moment = now;
        service->warned = false;
    } else if (!service->warned && now - service->fed_moment > service->watchdog / 2) {
        fprintf(stderr, "ethoduct: stage %s is stuck, so the watchdog is not fed\n",
                stuck->node->name);
        service_notify(service, "STATUS=stage %s is stuck", stuck->node->name);
        service->warned = true;
    }
}

int64_t service_attend(struct service *service, const struct rig *rig, int64_t now)
{
    if (service->socket && !service->ready) {
        if (!has_started(rig))
            return STARTING_LOOK_US;
        service_notify(service, "READY=1\nSTATUS=running");
        service->ready = true;
        service->fed_moment = now;
    } else if (service->watchdog > 0) {
        attend_watchdog(service, rig, now);
    }
    return service->watchdog > 0 ? MAX(service->watchdog / 8, STARTING_LOOK_US) : INT32_MAX;
}
