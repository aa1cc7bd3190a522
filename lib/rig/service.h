/* Readiness and the watchdog, for a service manager; see sd_notify(3). */
#pragma once

#include "rig/rig.h"

struct service {
    char *socket;     /* NULL without a manager */
    int64_t watchdog; /* its period in microseconds, or 0 */
    int64_t fed_moment;
    bool ready, warned;
};

/* Takes the manager's variables out of the environment, so that no stage speaks for the rig. */
struct service service_open(void);
void service_close(struct service *service);

void service_notify(const struct service *service, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Says that the rig is ready once every stage has started, and then feeds the watchdog whenever
 * every stage has shown life. Returns the microseconds until it should be called again. */
int64_t service_attend(struct service *service, const struct rig *rig, int64_t now);
