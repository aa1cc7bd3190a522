#include "device/scale.h"

#include <math.h>
#include <string.h>

#include "base/median.h"
#include "text/pattern.h"

static const struct {
    const char *name, *spellings;
    double per_g;
} units[] = {
    [UNIT_G] = { "g", "^g(s|-?force)?$", 1 },
    [UNIT_MILLI_G] = { "mg", "^(mg|milli-?g)$", 1000 },
    [UNIT_METRES] = { "m/s2", "^m(/s|s\\^?-|p?s2|s\xe2\x81\xbb)", 9.80665 },
    [UNIT_SIXTY_FOURTHS] = { "1/64 g", NULL, 64 },
};

struct steady {
    double size;   /* the median */
    double spread; /* the median deviation from it, as a share of it */
    size_t seconds;
};

/* The lengths of one-second means: 1 g with gravity, and near 0 without, however lively the
 * movement. The lengths of single samples could not tell g from gravity-free m/s2. */
static struct steady measure_steady(const double (*samples)[3], size_t count, double rate,
                                    const double zero[3])
{
    size_t span = MIN(count, (size_t)CLAMP(rate, 10, 1e6)), spans = 0;
    g_autofree double *sizes = g_new(double, count + 1);

    for (size_t first = 0; span > 0 && first + span <= count; first += span) {
        double sum[3] = { 0 };

        for (size_t i = first; i < first + span; i++)
            for (size_t axis = 0; axis < 3; axis++)
                sum[axis] += samples[i][axis] - zero[axis];
        sizes[spans++] = hypot(hypot(sum[0], sum[1]), sum[2]) / (double)span;
    }

    double size = median_of(sizes, spans);

    for (size_t i = 0; i < spans; i++)
        sizes[i] = fabs(sizes[i] - size);
    return (struct steady){ size, median_of(sizes, spans) / size, spans };
}

static enum acceleration_unit unit_of_gravity(struct steady steady)
{
    /* An arm without gravity often averages 1 m/s2, but not second after second. */
    bool may_be_g = steady.spread < 0.2 || steady.seconds < 8;

    for (enum acceleration_unit unit = may_be_g ? UNIT_G : UNIT_MILLI_G; unit <= UNIT_METRES;
         unit++)
        if (steady.size > 0.6 * units[unit].per_g && steady.size < 1.5 * units[unit].per_g)
            return unit;
    return UNIT_UNKNOWN;
}

static bool find_declared_unit(const struct layout *layout, enum acceleration_unit *unit,
                               GError **error)
{
    const struct heading *heading = &layout->headings[FIELD_X];
    g_autofree char *suffix = pattern_find("x(?:axis)?" UNIT_SUFFIX "$", heading->name);
    const char *text = suffix ? suffix : heading->unit;

    for (*unit = UNIT_G; *text && *unit <= UNIT_METRES; ++*unit)
        if (pattern_matches(units[*unit].spellings, text))
            return true;
    *unit = layout->device->unit;
    if (*text && pattern_matches("rad|deg|dps|/s$|^(u|\xc2\xb5|\xb5)?t$|gauss", text))
        return fail(error, "its x, y and z are in %s, which is not acceleration", text);
    return true;
}

static bool parse_zero(const char *list, double zero[3], GError **error)
{
    g_auto(GStrv) items = g_strsplit(list ? list : "0", ",", -1);
    size_t count = g_strv_length(items);

    for (size_t axis = 0; axis < 3; axis++) {
        const char *item = count == 1 || count == 3 ? g_strstrip(items[axis % count]) : "";

        if (!number_parse(item, strlen(item), '.', &zero[axis]))
            return fail_usage(error, "--zero must be one number or three, not '%s'", list);
    }
    return true;
}

static bool find_unit(const struct layout *layout, struct steady steady,
                      enum acceleration_unit *unit, GError **error)
{
    double size = steady.size;

    if (!find_declared_unit(layout, unit, error))
        return false;

    /* A steady 1 is gravity in g, whatever a renamed file seems to be. */
    if (*unit == UNIT_UNKNOWN ||
        (layout->device->file && fabs(size - 1) < 0.1 && steady.spread < 0.05))
        *unit = unit_of_gravity(steady);
    if (*unit == UNIT_UNKNOWN)
        return fail(error,
                    "cannot tell its unit: nothing names one, and the values average %.3g, "
                    "which is not steady gravity in a known unit; give --unit g, mg or m/s2, or "
                    "--counts-per-g and --zero",
                    isnan(size) ? 0 : size);
    if (size / units[*unit].per_g > 5)
        return fail(error,
                    "its unit should be %s, but the values average %.3g; give --unit g, mg "
                    "or m/s2, or --counts-per-g and --zero",
                    units[*unit].name, size);
    return true;
}

bool scale_settle(struct scale *scale, const struct layout *layout, const double (*samples)[3],
                  size_t count, double rate, const struct capture_options *options, GError **error)
{
    enum acceleration_unit unit = options->unit;

    if (unit != UNIT_UNKNOWN && options->counts_per_g > 0)
        return fail_usage(error, "give --unit or --counts-per-g, not both");
    if (!parse_zero(options->zero, scale->zero, error))
        return false;

    struct steady steady = measure_steady(samples, count, rate, scale->zero);

    if (unit == UNIT_UNKNOWN && options->counts_per_g == 0 &&
        !find_unit(layout, steady, &unit, error))
        return false;
    scale->g_per_unit = 1 / (options->counts_per_g > 0 ? options->counts_per_g : units[unit].per_g);

    double size = steady.size * scale->g_per_unit;

    scale->gravity = options->gravity ? (enum gravity)options->gravity : layout->device->gravity;

    /* Some apps' files of one name hold gravity on one platform and not on another. */
    if (scale->gravity == GRAVITY_UNKNOWN ||
        (!options->gravity && scale->gravity == GRAVITY_REMOVED && size > 0.8))
        scale->gravity = size < 0.4 ? GRAVITY_REMOVED : GRAVITY_INCLUDED;
    return true;
}
