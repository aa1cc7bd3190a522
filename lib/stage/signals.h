/* Stopping on SIGINT, SIGTERM and SIGHUP without losing what is under way.
 *
 * A source stops at once and ends its stream. Any other stage gets a short grace in which that end
 * can reach it, since Ctrl-C signals a whole pipeline. A second Ctrl-C kills. */
#pragma once

#include <stdbool.h>

void signals_install(bool is_source);

/* The signal that now asks the stage to stop, or 0. */
int signals_stop_request(void);
