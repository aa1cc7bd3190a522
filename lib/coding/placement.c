#include "coding/placement.h"

#include <string.h>

#include "base/order.h"
#include "text/duration.h"
#include "text/zone.h"

enum { MAX_OVERLAP = 100 };

struct edge {
    int64_t time;
    const char *label;
    bool opens;
};

/* It lasts until the next one's start. */
struct stretch {
    int64_t start;
    const char *label;
    int64_t episodes;
};

struct placement {
    const struct coding *coding;
    struct segment *segment;
    const char *clock; /* the coding's, in words */
    GArray *edges, *stretches;
    GStringChunk *names;
    size_t at; /* the last stretch asked for */
};

/* How a coding's times become a recording's. */
struct conversion {
    const struct segment *segment;
    GTimeZone *zone;
    int64_t first_time, origin;
    bool has_origin;
};

static int64_t convert(const struct conversion *to, struct coded_time time)
{
    bool is_dated = to->segment->clock != CLOCK_KIND_RELATIVE;
    bool shows_wall = to->segment->clock == CLOCK_KIND_LOCAL && !to->segment->zone;

    if (time.form == CODED_UNIX)
        return shows_wall && to->zone ? zone_wall_from_unix(to->zone, time.value) : time.value;
    if (time.form == CODED_SECONDS || (time.form != CODED_DATE && (to->has_origin || !is_dated)))
        return to->origin + time.value / (time.form == CODED_TWO_PARTS ? 60 : 1);
    if (time.form != CODED_DATE) {
        int64_t first = to->zone && !shows_wall ? zone_wall_from_unix(to->zone, to->first_time)
                                                : to->first_time;

        /* On the recording's first day, or past its first midnight. */
        time.value += first - first % DAY + (time.value < first % DAY - 12 * HOUR ? DAY : 0);
    }
    if (shows_wall)
        return time.value;
    if (time.has_offset || !to->zone)
        return time.value - time.offset;
    return zone_unix_from_wall(to->zone, time.value, to->first_time);
}

static bool find_origin(struct conversion *to, const char *text, GError **error)
{
    struct stamp stamp;

    if (g_strcmp0(text, "first") == 0)
        to->origin = to->first_time;
    else if (text && (!stamp_parse(text, strlen(text), DATE_ORDER_UNKNOWN, &stamp) ||
                      stamp.ambiguous || ABS(stamp.wall) > TIME_LIMIT))
        return fail_usage(error, "--origin must be 'first' or a time like '2024-01-25 10:48:34'");
    else if (text)
        to->origin = convert(to, coded_stamp(&stamp));
    to->has_origin = text != NULL;
    return true;
}

static const char *describe_clock(const struct conversion *to, struct coded_time time)
{
    if (time.form == CODED_UNIX || time.has_offset)
        return "in UTC";
    if (time.form == CODED_DATE || (time.form != CODED_SECONDS && !to->has_origin))
        return to->zone ? "in local time" : "in local time of no known zone";
    return to->has_origin ? "counted from --origin" : "counted from 0";
}

static bool belongs(const char *coded, const char *recorded)
{
    return !coded || !recorded || g_ascii_strcasecmp(coded, recorded) == 0;
}

static bool add_edges(struct placement *self, const struct conversion *to, int64_t offset,
                      GError **error)
{
    const struct coded_interval *first = NULL;

    for (guint i = 0; i < self->coding->intervals->len; i++) {
        const struct coded_interval *interval =
            &g_array_index(self->coding->intervals, struct coded_interval, i);
        struct edge edges[] = { { convert(to, interval->start), interval->label, true },
                                { convert(to, interval->end), interval->label, false } };

        if (!belongs(interval->subject, self->segment->subject) ||
            !belongs(interval->visit, self->segment->visit))
            continue;
        first = first ? first : interval;
        if (!belongs(interval->subject, first->subject) || !belongs(interval->visit, first->visit))
            return fail(error,
                        "%s covers several subjects or visits, and the recording does not "
                        "say which it is; give acc-src --subject and --visit",
                        self->coding->name);
        if (__builtin_add_overflow(edges[0].time, offset, &edges[0].time) ||
            __builtin_add_overflow(edges[1].time, offset, &edges[1].time) ||
            edges[1].time < edges[0].time)
            return fail(error, "%s: '%s' ends before it starts", self->coding->name,
                        interval->label);
        if (edges[1].time > edges[0].time)
            g_array_append_vals(self->edges, edges, 2);
        self->clock = describe_clock(to, interval->start);
    }
    return first || fail(error, "%s has no intervals for subject %s, visit %s", self->coding->name,
                         self->segment->subject ? self->segment->subject : "-",
                         self->segment->visit ? self->segment->visit : "-");
}

static int compare_edges(gconstpointer a, gconstpointer b)
{
    const struct edge *first = a, *second = b;

    return (first->time > second->time) - (first->time < second->time);
}

static bool is_part_of(const char *label, const char *whole)
{
    g_autofree char *needle = g_strconcat("-", label, "-", NULL);
    g_autofree char *haystack = g_strconcat("-", whole, "-", NULL);

    return strstr(haystack, needle) != NULL;
}

/* Flap and rock at once are flap-rock, and so are rock and flap-rock. */
static const char *joint_label(struct placement *self, GPtrArray *open, const char *unlabelled)
{
    g_autoptr(GString) name = g_string_new(NULL);
    const char **labels = (const char **)open->pdata;

    g_ptr_array_sort(open, order_text_items);
    for (guint i = 0; i < open->len; i++) {
        bool is_said = open->len > 1 && strcmp(labels[i], "none") == 0;

        for (guint k = 0; k < open->len && !is_said; k++)
            is_said = labels[k] == labels[i] ? k < i : is_part_of(labels[i], labels[k]);
        if (!is_said)
            g_string_append_printf(name, "%s%s", name->len ? "-" : "", labels[i]);
    }

    const char *label = name->len ? name->str : open->len ? "none" : unlabelled;

    return *label ? g_string_chunk_insert_const(self->names, label) : NULL;
}

static bool build_stretches(struct placement *self, int64_t first_time,
                            const struct placement_options *options, GError **error)
{
    const char *unlabelled = options->unlabelled;
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    const struct edge *edges = (const struct edge *)(void *)self->edges->data;
    struct stretch stretch = { .start = INT64_MIN };
    int coded_depth = 1;

    g_array_sort(self->edges, compare_edges);
    for (guint i = 0; i < self->edges->len; i++)
        if (strcmp(edges[i].label, CODED_SPAN_LABEL) == 0)
            coded_depth = 0;

    bool trimmed = options->partial && coded_depth > 0;

    for (guint i = 0;; i++) {
        bool outside = trimmed && (i == 0 || i == self->edges->len);

        stretch.label = coded_depth > 0 && !outside ? joint_label(self, open, unlabelled) : NULL;
        g_array_append_val(self->stretches, stretch);
        if (i == self->edges->len)
            return true;
        stretch.start = edges[i].time;
        if (strcmp(edges[i].label, CODED_SPAN_LABEL) == 0) {
            coded_depth += edges[i].opens ? 1 : -1;
            continue;
        }
        if (edges[i].opens)
            g_ptr_array_add(open, (char *)edges[i].label);
        else
            g_ptr_array_remove(open, (char *)edges[i].label);
        if (strcmp(edges[i].label, "none") != 0 && strcmp(edges[i].label, unlabelled) != 0)
            stretch.episodes += edges[i].opens ? 1 : edges[i].time <= first_time ? -1 : 0;
        if (open->len > MAX_OVERLAP)
            return fail(error, "%s has over %d intervals at one moment", self->coding->name,
                        MAX_OVERLAP);
    }
}

struct placement *placement_new(const struct coding *coding, const struct segment *segment,
                                int64_t first_time, const struct placement_options *options,
                                GError **error)
{
    const char *zone_name = options->zone ? options->zone : segment->zone;
    g_autoptr(GTimeZone) zone = zone_name ? zone_open(zone_name, error) : NULL;
    struct conversion to = { .segment = segment, .zone = zone, .first_time = first_time };
    struct placement *self = g_new0(struct placement, 1);

    self->coding = coding;
    self->segment = segment_copy(segment);
    self->edges = g_array_new(FALSE, FALSE, sizeof(struct edge));
    self->stretches = g_array_new(FALSE, FALSE, sizeof(struct stretch));
    self->names = g_string_chunk_new(256);
    if ((zone || !zone_name) && find_origin(&to, options->origin, error) &&
        add_edges(self, &to, options->offset, error) &&
        build_stretches(self, first_time, options, error))
        return self;
    placement_free(self);
    return NULL;
}

void placement_free(struct placement *self)
{
    if (!self)
        return;
    segment_free(self->segment);
    g_array_unref(self->edges);
    g_array_unref(self->stretches);
    g_string_chunk_free(self->names);
    g_free(self);
}

/* Rows come nearly in order, so the search starts from the last answer. */
static const struct stretch *stretch_at(struct placement *self, int64_t time)
{
    const struct stretch *stretches = (const struct stretch *)(void *)self->stretches->data;

    while (stretches[self->at].start > time)
        self->at--;
    while (self->at + 1 < self->stretches->len && stretches[self->at + 1].start <= time)
        self->at++;
    return &stretches[self->at];
}

const char *placement_label(struct placement *self, int64_t start, int64_t end)
{
    const struct stretch *last = stretch_at(self, end > start ? end - 1 : start);
    const struct stretch *first = stretch_at(self, start);
    const char *best = first->label;
    int64_t most = 0;

    for (const struct stretch *one = first; first < last && one <= last; one++) {
        int64_t covered = 0;

        for (const struct stretch *other = one; other <= last; other++)
            if (other->label == one->label)
                covered += (other < last ? other[1].start : end) - MAX(other->start, start);
        if (covered > most) {
            most = covered;
            best = one->label;
        }
    }
    return best;
}

int64_t placement_episodes(struct placement *self, int64_t time)
{
    return stretch_at(self, time)->episodes;
}

bool placement_check(const struct placement *self, int64_t first, int64_t last, GError **error)
{
    const struct edge *edges = (const struct edge *)(void *)self->edges->data;
    int touching = 0;

    for (guint i = 0; i < self->edges->len; i++)
        touching += edges[i].opens ? edges[i].time <= last : -(edges[i].time <= first);
    if (touching > 0)
        return true;
    if (self->edges->len == 0)
        return fail(error, "%s has no interval of any length", self->coding->name);

    int64_t coded_first = edges[0].time, coded_last = edges[self->edges->len - 1].time;
    bool is_dated = is_unix_time(seconds_of(coded_first));
    struct segment coded = { .clock = is_dated ? CLOCK_KIND_UNIX : CLOCK_KIND_RELATIVE,
                             .zone = self->segment->zone };
    g_autofree char *coded_from = segment_format_time(&coded, coded_first);
    g_autofree char *coded_to = segment_format_time(&coded, coded_last);
    g_autofree char *from = segment_format_time(self->segment, first);
    g_autofree char *to = segment_format_time(self->segment, last);
    g_autofree char *clock = segment_describe_clock(self->segment);

    return fail(error,
                "the labels miss the recording: %s is %s and runs from %s to %s, while %s is "
                "in %s and runs from %s to %s; %s",
                self->coding->name, self->clock, coded_from, coded_to,
                self->segment->source ? self->segment->source : "the recording", clock, from, to,
                is_dated
                    ? "check the file, or give --tz or --offset"
                    : "say when the labels' 0 was, with --origin first or --origin 'DATE TIME'");
}
