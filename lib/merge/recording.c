/* Which of the inputs' segments belong together. */
#include <math.h>

#include "merge/merger.h"
#include "text/duration.h"

enum { UNKNOWN_RATE = 100, MAX_RATE = 100000 };

static bool is_absolute(const struct segment *segment)
{
    return segment->clock == CLOCK_KIND_UNIX ||
           (segment->clock == CLOCK_KIND_LOCAL && segment->zone);
}

static bool clocks_agree(const struct segment *a, const struct segment *b)
{
    return is_absolute(a) ? is_absolute(b) : !is_absolute(b) && a->clock == b->clock;
}

static bool check_clock(const struct merger *self, const struct track *track,
                        const struct segment *segment, GError **error)
{
    for (const struct track *other = self->tracks; other < self->end; other++) {
        if (!other->segment || clocks_agree(other->segment, segment) || other->has_fixed_offset ||
            track->has_fixed_offset)
            continue;

        g_autofree char *theirs = segment_describe_clock(other->segment);
        g_autofree char *own = segment_describe_clock(segment);

        return fail(error,
                    "the clocks cannot be compared: %s has %s and %s has %s; give the source of a "
                    "local time its --tz, or say how they differ with --offset NAME=DURATION",
                    other->name, theirs, track->name, own);
    }
    return true;
}

bool merger_take_segment(struct merger *self, struct track *track, const struct segment *segment,
                         GError **error)
{
    const struct segment *last = track->segment;
    bool goes_on = !last || (segment->clock != CLOCK_KIND_RELATIVE && clocks_agree(last, segment) &&
                             g_strcmp0(last->subject, segment->subject) == 0 &&
                             g_strcmp0(last->visit, segment->visit) == 0);

    track->next_segment = segment_copy(segment);
    track->joins = self->begun && goes_on;
    track_break(track);
    return !track->joins || check_clock(self, track, segment, error);
}

static void adopt(const char **field, const char *value)
{
    if (!*field)
        *field = value;
}

/* Where the inputs differ, the first wins. Their offsets have been applied. */
static gboolean adopt_attribute(void *name, void *value, void *merged)
{
    if (!g_str_has_prefix(name, SEGMENT_CLOCK_OFFSET) && !attributes_get(merged, name))
        attributes_set(merged, name, value);
    return FALSE;
}

static void describe_recording(const struct merger *self, struct segment *merged, GString *sources)
{
    const struct track *clock = NULL;

    for (const struct track *track = self->tracks; track < self->end; track++) {
        const struct segment *own = track->segment;
        g_autofree char *key = g_strconcat(track->name, "_offset", NULL);

        if (!own)
            continue;
        if (merged->subject && own->subject && !g_str_equal(merged->subject, own->subject))
            stage_note(self->stage, "%s is from subject %s; the merged recording goes to %s",
                       track->name, own->subject, merged->subject);
        adopt(&merged->subject, own->subject);
        adopt(&merged->visit, own->visit);
        adopt(&merged->zone, own->zone);
        g_tree_foreach(own->attributes, adopt_attribute, merged->attributes);
        merged->live |= own->live;
        if (track->kind != TRACK_MARKERS)
            merged->rate = fmax(merged->rate, own->rate);
        if (own->source)
            g_string_append_printf(sources, "%s%s", sources->len ? ", " : "", own->source);
        if (track->offset)
            attributes_set_real(merged->attributes, key, seconds_of(track->offset));
        if (!clock || (clock->has_fixed_offset && !track->has_fixed_offset))
            clock = track;
    }
    merged->clock = clock ? clock->segment->clock : CLOCK_KIND_RELATIVE;
    merged->zone = clock && is_absolute(clock->segment) ? merged->zone : NULL;
    merged->source = sources->len ? sources->str : NULL;
}

/* Points that are made already must stay on their lattice. */
static void lay_lattice(struct merger *self, double highest_rate)
{
    for (const struct track *track = self->tracks; track < self->end; track++)
        if (track->grid && track->rows)
            return;
    self->lattice.anchor = MISSING_INTEGER;
    self->lattice.rate = self->settings.rate ? self->settings.rate
                         : highest_rate > 0  ? CLAMP(highest_rate, 1, MAX_RATE)
                                             : UNKNOWN_RATE;
    self->period = llround(SECOND / self->lattice.rate);
    for (const struct track *track = self->tracks; track < self->end; track++)
        if (track->grid && track->segment)
            regrid_start(track->grid, track->segment->rate);
}

bool merger_begin_recording(struct merger *self, GError **error)
{
    g_autoptr(GTree) attributes = attributes_new();
    g_autoptr(GString) sources = g_string_new(NULL);
    struct segment merged = { .attributes = attributes };

    for (struct track *track = self->tracks; track < self->end; track++)
        if (!track->rows && (track->ended || track->next_segment))
            track_leave(track);
    for (struct track *track = self->tracks; track < self->end; track++) {
        track->turned_back = false;
        if (track->rows || !track->next_segment)
            continue;
        if (!check_clock(self, track, track->next_segment, error))
            return false;
        track_join(track);
    }
    describe_recording(self, &merged, sources);
    if (self->lattice.rate) {
        lay_lattice(self, merged.rate);
        merged.rate = self->lattice.rate;
    }
    self->begun = true;
    merger_rewind(self);
    stage_emit_segment(self->stage, &merged);
    return true;
}
