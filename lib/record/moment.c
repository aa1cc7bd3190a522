#include "record/moment.h"

#include <string.h>

#include "text/duration.h"
#include "text/number.h"
#include "text/stamp.h"
#include "text/zone.h"

bool moment_parse(const char *option, const char *text, struct moment *moment, GError **error)
{
    struct stamp stamp;

    if (!text)
        moment->kind = MOMENT_NONE;
    else if (duration_parse(text, &moment->value))
        moment->kind = MOMENT_ELAPSED;
    else if (number_parse_scaled(text, strlen(text), '.', 9, &moment->value))
        moment->kind = MOMENT_EXACT;
    else if (!stamp_parse(text, strlen(text), DATE_ORDER_UNKNOWN, &stamp) || !stamp.has_date ||
             stamp.ambiguous)
        return fail_usage(error,
                          "--%s must be a date and time such as '2026-01-25 10:30', a duration "
                          "from the start such as 90min, or seconds as in the column t",
                          option);
    else if (stamp.has_offset)
        *moment = (struct moment){ MOMENT_EXACT, stamp.wall - stamp.offset };
    else
        *moment = (struct moment){ MOMENT_WALL, stamp.wall };
    return true;
}

int64_t moment_resolve(struct moment moment, const struct segment *segment, int64_t start,
                       int64_t if_none)
{
    if (moment.kind == MOMENT_NONE)
        return if_none;
    if (moment.kind == MOMENT_ELAPSED)
        return __builtin_add_overflow(start, moment.value, &start) ? INT64_MAX : start;

    g_autoptr(GTimeZone) zone =
        moment.kind == MOMENT_WALL && segment->zone ? zone_open(segment->zone, NULL) : NULL;

    return zone ? zone_unix_from_wall(zone, moment.value, INT64_MIN) : moment.value;
}
