#include "text/zone.h"

#include <math.h>

#include "text/duration.h"

GTimeZone *zone_open(const char *name, GError **error)
{
    /* GLib would read an absolute path as a file, and UTC+2 by POSIX's reversed sign. */
    bool prefixed = (g_str_has_prefix(name, "UTC") || g_str_has_prefix(name, "GMT")) && name[3];
    GTimeZone *zone =
        *name == '/' || !*name ? NULL : g_time_zone_new_identifier(name + 3 * prefixed);

    if (!zone)
        fail_usage(error, "unknown time zone '%s'; use a name like Europe/Paris, or -04:00", name);
    return zone;
}

static int64_t offset_at(GTimeZone *zone, int64_t unix_time, int64_t seconds_later)
{
    int64_t second = unix_time / SECOND - (unix_time % SECOND < 0) + seconds_later;

    return g_time_zone_get_offset(zone,
                                  g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, second)) *
           SECOND;
}

static int64_t shifted(int64_t time, int64_t offset)
{
    int64_t sum;

    return __builtin_add_overflow(time, offset, &sum) ? time : sum;
}

int64_t zone_wall_from_unix(GTimeZone *zone, int64_t unix_time)
{
    return shifted(unix_time, offset_at(zone, unix_time, 0));
}

int64_t zone_unix_from_wall(GTimeZone *zone, int64_t wall, int64_t near)
{
    int64_t before = shifted(wall, -offset_at(zone, wall, -DAY / SECOND));
    int64_t after = shifted(wall, -offset_at(zone, wall, DAY / SECOND));

    if (before == after || zone_wall_from_unix(zone, after) != wall)
        return before;
    if (zone_wall_from_unix(zone, before) != wall)
        return after;
    return fabs((double)after - (double)near) < fabs((double)before - (double)near) ? after
                                                                                    : before;
}
