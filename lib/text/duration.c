#include "text/duration.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "text/number.h"

static const struct unit {
    const char *name;
    int shift;
    int64_t factor;
} units[] = {
    { "ns", 0, 1 },   { "us", 3, 1 }, { "ms", 6, 1 },   { "s", 9, 1 },     { "sec", 9, 1 },
    { "min", 9, 60 }, { "m", 9, 60 }, { "h", 9, 3600 }, { "d", 9, 86400 },
};

static const struct unit *find_unit(const char *name, size_t length)
{
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (strlen(units[i].name) == length && strncmp(units[i].name, name, length) == 0)
            return &units[i];
    return NULL;
}

bool duration_parse(const char *text, int64_t *duration)
{
    bool negative = *text == '-';
    int64_t total = 0;

    text += negative || *text == '+';
    if (strcmp(text, "0") == 0) {
        *duration = 0;
        return true;
    }
    do {
        size_t digits = strspn(text, "0123456789.");
        const char *name = text + digits + strspn(text + digits, " ");
        size_t letters = strspn(name, G_CSET_a_2_z);
        const struct unit *unit = find_unit(name, letters);
        int64_t part;

        if (!unit || !number_parse_scaled(text, digits, '.', unit->shift, &part) ||
            __builtin_mul_overflow(part, unit->factor, &part) ||
            __builtin_add_overflow(total, part, &total))
            return false;
        text = name + letters + strspn(name + letters, " ");
    } while (*text);
    *duration = negative ? -total : total;
    return true;
}

static char *describe_pair(const char *sign, int64_t small_units, const char *large,
                           const char *small)
{
    if (small_units % 60 == 0)
        return g_strdup_printf("%s%" PRId64 " %s", sign, small_units / 60, large);
    return g_strdup_printf("%s%" PRId64 " %s %" PRId64 " %s", sign, small_units / 60, large,
                           small_units % 60, small);
}

char *duration_describe(int64_t duration)
{
    const char *sign = duration < 0 ? "-" : "";
    double seconds = ABS(seconds_of(duration));

    if (seconds > 0 && seconds < 0.9995)
        return g_strdup_printf("%s%.3g ms", sign, seconds * 1000);
    if (seconds < 59.95)
        return g_strdup_printf("%s%.3g s", sign, seconds);
    if (seconds < 3599.5)
        return describe_pair(sign, (int64_t)(seconds + 0.5), "min", "s");
    return describe_pair(sign, (int64_t)(seconds / 60 + 0.5), "h", "min");
}
