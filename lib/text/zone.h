/* Time zones. A "wall" time is a clock's reading, counted in nanoseconds as if it were UTC. */
#pragma once

#include <stdint.h>

#include "base/error.h"

/* Europe/Paris, UTC or -04:00. */
GTimeZone *zone_open(const char *name, GError **error);

int64_t zone_wall_from_unix(GTimeZone *zone, int64_t unix_time);

/* When summer time ends, an hour's readings occur twice: this takes the instant closer to `near`,
 * such as the previous sample's. INT64_MIN takes the first. */
int64_t zone_unix_from_wall(GTimeZone *zone, int64_t wall, int64_t near);
