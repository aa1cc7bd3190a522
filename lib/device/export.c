#include "device/export.h"

#include <string.h>

#include "device/archive.h"
#include "text/pattern.h"
#include "text/zone.h"

#define MEMBER(name) "(^|[^a-z])" name "\\.csv(\\.gz)?$"

/* In order of preference: a watch before a phone, and gravity before none. */
static const struct choice {
    const char *member, *gravity;
} choices[] = {
    { MEMBER("WristMotion"), NULL },
    { MEMBER("WatchTotalAcceleration"), NULL },
    { MEMBER("WatchAccelerometer"), MEMBER("WatchGravity") },
    { MEMBER("WatchAccelerometer"), NULL },
    { MEMBER("TotalAcceleration"), NULL },
    { MEMBER("Accelerometer"), MEMBER("Gravity") },
    { MEMBER("AccelerometerUncalibrated"), NULL },
    { "(^|/)(Accelerometer|ACC|Raw Data)\\.csv(\\.gz)?$", NULL },
    { "\\.(csv|tsv|txt)(\\.gz)?$", NULL },
};

static size_t find_members(char **members, const char *pattern, const char **first)
{
    size_t count = 0;

    for (; *members; members++)
        if (pattern_matches(pattern, *members) && count++ == 0)
            *first = *members;
    return count;
}

static bool choose(char **members, const char *wanted, struct choice *chosen, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        const char *member = NULL, *gravity = NULL;
        size_t count = find_members(members, choices[i].member, &member);

        if (count == 0 || (wanted && strcmp(member, wanted) != 0) ||
            (choices[i].gravity && find_members(members, choices[i].gravity, &gravity) != 1))
            continue;
        *chosen = (struct choice){ member, gravity };
        return count == 1 || wanted ||
               fail(error, "it holds %zu files like %s; name the files, or one with --member",
                    count, member);
    }
    *chosen = (struct choice){ wanted, NULL };
    if (g_strv_contains((const char *const *)members, "xl/workbook.xml"))
        return fail(error, "it is an Excel workbook; save the sheet as CSV");
    return (wanted && g_strv_contains((const char *const *)members, wanted)) ||
           fail(error, "it holds no %s", wanted ? wanted : "accelerometer file");
}

/* Sensor Logger notes where it recorded. */
static char *recorded_zone(const char *path, char **members)
{
    const char *member = NULL;
    struct text_input *input = find_members(members, MEMBER("Metadata"), &member) == 1
                                   ? archive_open(path, member, (struct input_watch){ 0 }, NULL)
                                   : NULL;
    OWNED(csv_reader) reader = input ? csv_reader_new(input) : NULL;
    const struct csv_row *values = reader ? csv_reader_peek(reader, 1) : NULL;

    if (!values)
        return NULL;

    const char *name =
        csv_row_cell(values, csv_row_find(csv_reader_peek(reader, 0), "recordingtimezone")).text;
    g_autoptr(GTimeZone) zone = zone_open(name, NULL);

    return zone ? g_strdup(name) : NULL;
}

static struct capture *open_capture(struct text_input *input, const struct capture_options *options,
                                    GError **error)
{
    return input ? capture_open(input, options, error) : NULL;
}

struct capture *export_open(const char *path, const char *member, struct capture_options options,
                            struct input_watch watch, GError **error)
{
    if (!archive_is_at(path))
        return open_capture(text_input_open(path, watch, error), &options, error);

    g_auto(GStrv) members = archive_list(path, error);
    struct choice chosen;

    if (!members)
        return NULL;
    if (!choose(members, member, &chosen, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }

    g_autofree char *zone = options.zone ? NULL : recorded_zone(path, members);

    options.zone = zone ? zone : options.zone;

    OWNED(capture) capture =
        open_capture(archive_open(path, chosen.member, watch, error), &options, error);

    if (capture && chosen.gravity && capture->scale.gravity == GRAVITY_REMOVED) {
        watch.progress = NULL;

        struct capture *gravity =
            open_capture(archive_open(path, chosen.gravity, watch, error), &options, error);

        if (!gravity)
            return NULL;
        capture_add_gravity(capture, gravity);
    }
    return g_steal_pointer(&capture);
}
