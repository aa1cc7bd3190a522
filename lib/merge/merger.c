#include "merge/merger.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "merge/layout.h"
#include "text/duration.h"

/* Sensors are put on one after another, and an input's columns are best known from itself. */
enum { START_PATIENCES = 15 };

static size_t index_of(const struct merger *self, const struct track *track)
{
    return (size_t)(track - self->tracks);
}

static bool set_offset(struct merger *self, const char *text, GError **error)
{
    for (struct track *track = self->tracks; track < self->end; track++) {
        size_t length = strlen(track->name);

        if (g_str_has_prefix(text, track->name) && text[length] == '=' &&
            duration_parse(text + length + 1, &track->offset))
            return track->has_fixed_offset = true;
    }
    return fail_usage(error, "--offset takes an input's name and a duration, as in %s=-1.5s",
                      self->tracks->name);
}

static enum feed_state await_start(struct merger *self, struct track *track, int patiences,
                                   GError **error)
{
    int64_t extra = (patiences - 1) * self->settings.patience;
    enum feed_state state;

    do
        state = feeds_await(self->feeds, index_of(self, track), extra, error);
    while (state == FEED_QUIET);
    return state;
}

static bool read_header(struct merger *self, struct track *track, GError **error)
{
    enum feed_state state = await_start(self, track, 1, error);

    if (state == FEED_SILENT) {
        stage_note(self->stage, "waiting for %s to start", track->name);
        state = await_start(self, track, START_PATIENCES, error);
    }
    if (state == FEED_READY)
        track->header = feeds_take(self->feeds, index_of(self, track))->header;
    if (state == FEED_SILENT) {
        stage_note(self->stage, "%s has not started; going on without it", track->name);
        track->header = track->assumed = header_copy(feeds_live_header(self->feeds));
        g_ptr_array_set_size(track->assumed->provenance, 0);
        track->silent = true;
    }
    return state != FEED_FAILED;
}

/* A source that never heard its sensor only guesses its own columns, so an end excuses them. */
static bool check_late_header(struct track *track, const struct frame *frame, GError **error)
{
    const struct header *late = g_steal_pointer(&track->late_header);

    if (!late || frame->kind == FRAME_END || header_match(track->assumed, late, error))
        return true;
    g_prefix_error(error,
                   "%s started too late to be unlike the first live input (start it sooner, or "
                   "raise --patience): ",
                   track->name);
    return false;
}

static bool open_tracks(struct merger *self, GError **error)
{
    for (char **text = self->settings.offsets; text && *text; text++)
        if (!set_offset(self, *text, error))
            return false;
    for (struct track *track = self->tracks; track < self->end; track++)
        if (!read_header(self, track, error))
            return false;

    OWNED(header) out = layout_merge(self->tracks, index_of(self, self->end), error);

    if (!out)
        return false;
    for (struct track *track = self->tracks; track < self->end; track++) {
        if (track->kind == TRACK_MARKERS)
            track->marker = block_new(track->header);
        if (track->kind == TRACK_ROWS && attributes_get_real(out->attributes, "hop") > 0)
            self->period = llround(fmin(attributes_get_real(out->attributes, "hop"), 1e9) * SECOND);
        if (track->kind != TRACK_SAMPLES)
            continue;
        self->lattice.rate = 1; /* until the segments come */
        track->grid = regrid_new(track->header, &self->lattice, self->settings.max_hole, error);
        if (!track->grid)
            return false;
    }
    if (!self->lattice.rate && header_find(out, "t_end") != MERGED_T_END)
        self->period = 0;
    return stage_begin(self->stage, g_steal_pointer(&out), error);
}

static void send_tick(struct merger *self)
{
    int64_t time = NEVER;

    for (const struct track *track = self->tracks; track < self->end; track++)
        if (track->kind != TRACK_MARKERS)
            time = MIN(time, track_bound(track));
    if (time != NEVER && time > MAX(self->last_tick, self->position))
        stage_emit_tick(self->stage, self->last_tick = time);
}

static bool take_frame(struct merger *self, struct track *track, GError **error)
{
    struct frame *frame = feeds_take(self->feeds, index_of(self, track));

    if (frame->kind == FRAME_HEADER) {
        track->late_header = frame->header;
        return true;
    }
    if (!check_late_header(track, frame, error))
        return false;
    /* Markers are silent by nature: having waited once, it takes them as they come. */
    if (track->silent && track->kind != TRACK_MARKERS && frame->kind != FRAME_END) {
        stage_note(self->stage, "%s is back", track->name);
        track->silent = false;
    }
    if (frame->kind == FRAME_SEGMENT)
        return merger_take_segment(self, track, frame->segment, error);
    if (frame->kind == FRAME_END) {
        track->ended = true;
        track_break(track);
        return true;
    }
    track_take(track, frame);
    if (frame->kind == FRAME_TICK)
        send_tick(self);
    return true;
}

static bool feed_track(struct merger *self, struct track *track, GError **error)
{
    int64_t period = track->silent ? FEED_NEVER_SILENT : self->period;
    enum feed_state state = feeds_await(self->feeds, index_of(self, track), period, error);

    if (state == FEED_SILENT) {
        if (track->kind != TRACK_MARKERS)
            stage_note(self->stage, "%s is silent; going on without it", track->name);
        track->silent = true;
        track_break(track);
    }
    return state == FEED_READY ? take_frame(self, track, error) : state != FEED_FAILED;
}

static bool is_open(const struct track *track)
{
    return !track->rows && !track->ended && !track->next_segment;
}

/* A track that must be read although no row waits for it, or NULL. */
static struct track *find_unread(struct merger *self)
{
    for (struct track *track = self->tracks; track < self->end; track++) {
        if (track->joins && !track->rows)
            track_join(track);
        if (is_open(track) &&
            (track->silent ? feeds_has(self->feeds, index_of(self, track)) : !self->begun))
            return track;
    }
    return NULL;
}

/* Markers that name a subject or count from a start end with their recording. Others may serve the
 * next one too. */
static bool is_stale(const struct merger *self, const struct track *track)
{
    const struct segment *own = track->segment;

    return own && !track_is_done(track) && !track->silent && !feeds_are_live(self->feeds) &&
           (own->subject || own->clock == CLOCK_KIND_RELATIVE);
}

static bool pass_marker(struct merger *self, struct track *track, GError **error)
{
    if (track->rows)
        track_hold_marker(track);
    return !is_open(track) || feed_track(self, track, error);
}

/* With no rows left in this recording: starts the next, or reads on to the inputs' ends. */
static bool turn_page(struct merger *self, bool *finished, GError **error)
{
    struct track *open = NULL, *markers = NULL;
    bool has_next = false;

    for (struct track *track = self->tracks; track < self->end; track++) {
        if (track->kind != TRACK_MARKERS) {
            has_next |= track->turned_back || track->next_segment;
            open = is_open(track) ? track : open;
        } else if (!track->ended) {
            markers = track;
        }
    }
    for (struct track *track = self->tracks; track < self->end && has_next; track++)
        if (track->kind == TRACK_MARKERS && is_stale(self, track))
            return pass_marker(self, track, error);
    if (has_next)
        return merger_begin_recording(self, error);
    *finished = !open && !markers;
    if (open || *finished)
        return *finished || feed_track(self, open, error);
    g_clear_pointer(&markers->next_segment, segment_free);
    markers->joins = false;
    return pass_marker(self, markers, error);
}

static bool run(struct merger *self, GError **error)
{
    for (bool finished = false; !finished && stage_running(self->stage);) {
        bool idle = false;
        struct track *needed = find_unread(self);

        if (!needed)
            needed = merger_send_rows(self, &idle);
        if (needed && needed->joins) /* it ran out of rows just now */
            continue;
        if ((needed && !feed_track(self, needed, error)) ||
            (idle && !turn_page(self, &finished, error)))
            return false;
    }
    return true;
}

static bool account(const struct merger *self, GError **error)
{
    const struct track *stranger = NULL;
    size_t used = 0;

    for (const struct track *track = self->tracks; track < self->end; track++) {
        int64_t dropped = track->dropped + track_hides_marker(track);

        if (dropped > 0)
            stage_note(self->stage, "%" PRId64 " rows of %s are left out: %s", dropped, track->name,
                       track->kind == TRACK_MARKERS
                           ? "no row of the other inputs falls in their time"
                           : "they came too late or have no time");
        used += track->used;
        if (track->used && !track->met_another && self->period)
            stranger = track;
    }
    return used < 2 || !stranger || !stage_running(self->stage) ||
           fail(error,
                "%s has no time in common with the other inputs; check that they are one "
                "recording, or shift it with --offset %s=DURATION",
                stranger->name, stranger->name);
}

bool merge_streams(struct stage *stage, struct merge_settings settings, GError **error)
{
    size_t count = stage_input_count(stage);
    g_autofree struct track *tracks = g_new0(struct track, count);
    struct merger self = { .stage = stage,
                           .settings = settings,
                           .feeds = feeds_new(stage, settings.patience),
                           .tracks = tracks,
                           .end = tracks + count };

    for (size_t i = 0; i < count; i++) {
        tracks[i].name = stage_input_name(stage, i);
        tracks[i].horizon = MISSING_INTEGER;
        tracks[i].gaps = g_array_new(FALSE, FALSE, sizeof(struct gap));
    }

    bool merged = open_tracks(&self, error) && run(&self, error) && account(&self, error);

    for (size_t i = 0; i < count; i++)
        track_clear(&tracks[i]);
    feeds_free(self.feeds);
    return merged;
}
