#include "stream/segment.h"

#include <inttypes.h>

#include "text/duration.h"
#include "text/zone.h"

const char *const clock_kind_names[] = { "relative", "unix", "local", NULL };

struct segment *segment_copy(const struct segment *segment)
{
    struct segment *copy = g_memdup2(segment, sizeof *segment);

    copy->subject = g_strdup(segment->subject);
    copy->visit = g_strdup(segment->visit);
    copy->source = g_strdup(segment->source);
    copy->zone = g_strdup(segment->zone);
    copy->attributes =
        segment->attributes ? attributes_copy(segment->attributes) : attributes_new();
    return copy;
}

void segment_free(struct segment *segment)
{
    if (!segment)
        return;
    g_free((char *)segment->subject);
    g_free((char *)segment->visit);
    g_free((char *)segment->source);
    g_free((char *)segment->zone);
    g_tree_unref(segment->attributes);
    g_free(segment);
}

int64_t segment_wall_time(const struct segment *segment, int64_t time)
{
    /* Holding the last zone keeps it in GLib's cache, which spares reading its file each time. */
    static _Thread_local GTimeZone *held;

    if (!segment->zone || segment->clock == CLOCK_KIND_RELATIVE)
        return time;

    GTimeZone *zone = zone_open(segment->zone, NULL);

    g_clear_pointer(&held, g_time_zone_unref);
    held = zone;
    return zone ? zone_wall_from_unix(zone, time) : time;
}

char *segment_format_time(const struct segment *segment, int64_t time)
{
    int64_t wall = segment_wall_time(segment, time);

    if (segment->clock == CLOCK_KIND_RELATIVE) {
        int64_t size = ABS(wall / MILLISECOND);

        return g_strdup_printf("%s%" PRId64 ":%02d:%02d.%03d", wall <= -MILLISECOND ? "-" : "",
                               size / 3600000, (int)(size / 60000 % 60), (int)(size / 1000 % 60),
                               (int)(size % 1000));
    }

    int64_t fraction = (wall % SECOND + SECOND) % SECOND;
    g_autoptr(GDateTime) moment =
        g_date_time_new_from_unix_utc(wall / SECOND - (wall % SECOND < 0));
    g_autofree char *whole = g_date_time_format(moment, "%F %T");

    return g_strdup_printf("%s.%03d", whole, (int)(fraction / MILLISECOND));
}

char *segment_describe_clock(const struct segment *segment)
{
    if (segment->clock == CLOCK_KIND_RELATIVE)
        return g_strdup("time from the start");
    if (segment->zone)
        return g_strconcat("local time in ", segment->zone, NULL);
    return g_strdup(segment->clock == CLOCK_KIND_UNIX ? "UTC" : "local time");
}
