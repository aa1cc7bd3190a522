#include "record/replay.h"

#include <inttypes.h>

#include "record/playback.h"
#include "stage/pace.h"

struct replay {
    struct stage *stage;
    const struct replay_settings *settings;
    const struct header *header;
    struct header *waiting_header; /* of a run that has had no segment yet */
    size_t time_column, due_column;
    struct segment *segment;
    bool segment_sent;
    bool has_range, is_resolved;
    int64_t from, to;
    struct pace pace;
    int64_t rows;
    char *first_loss;
};

/* Within a range, only the segments that have something in it are sent. */
static void send_segment(struct replay *self)
{
    if (!self->segment_sent && self->segment)
        stage_emit_segment(self->stage, self->segment);
    self->segment_sent = true;
}

static bool wants(void *context, int64_t first, int64_t last)
{
    const struct replay *self = context;

    return stage_running(self->stage) &&
           (!self->is_resolved || (first < self->to && last >= self->from));
}

static bool take_header(struct replay *self, const struct header *header, GError **error)
{
    g_autoptr(GError) difference = NULL;

    if (self->header)
        return header_match(self->header, header, &difference) ||
               fail(error, "cannot replay two runs as one: %s; name the parts of one of them",
                    difference->message);
    if ((self->has_range || self->settings->realtime) &&
        !header_require(header, "t", COLUMN_TIME, &self->time_column, error))
        return false;
    if (!header_require(header, "t_end", COLUMN_TIME, &self->due_column, NULL))
        self->due_column = self->time_column;

    struct header *copy = header_copy(header);

    self->header = copy;
    return stage_begin(self->stage, copy, error);
}

/* A live source that never heard its sensor could only guess its columns, so a run's header counts
 * from its first segment. */
static bool take_waiting_header(struct replay *self, GError **error)
{
    OWNED(header) header = g_steal_pointer(&self->waiting_header);

    return !header || take_header(self, header, error);
}

static void resolve_range(struct replay *self, int64_t start)
{
    if (!self->has_range || self->is_resolved)
        return;
    self->from = moment_resolve(self->settings->from, self->segment, start, INT64_MIN);
    self->to = moment_resolve(self->settings->to, self->segment, start, INT64_MAX);
    self->is_resolved = true;
}

static void keep_pace(struct replay *self, int64_t time)
{
    if (self->settings->realtime && time != MISSING_INTEGER)
        pace_wait(self->stage, &self->pace, time);
}

static void take_block(struct replay *self, const struct block *block)
{
    int64_t first, last;

    if (!self->has_range && !self->settings->realtime) {
        stage_emit_block(self->stage, block);
        return;
    }
    if (block_span(block, &first, &last))
        resolve_range(self, first);
    for (size_t row = 0; row < block->rows && stage_running(self->stage); row++) {
        int64_t time = *block_i64(block, self->time_column, row);

        if (self->has_range && (time == MISSING_INTEGER || !wants(self, time, time)))
            continue;
        send_segment(self);
        keep_pace(self, *block_i64(block, self->due_column, row));

        size_t to = stage_add_rows(self->stage, 1);

        block_carry(stage_output(self->stage), to, block, row, 1);
        self->rows++;
    }
}

static void take_gap(struct replay *self, struct gap gap)
{
    if (gap.end < gap.start || g_str_equal(gap.reason, GAP_CLOCK_JUMP))
        self->pace = (struct pace){ 0 };
    resolve_range(self, gap.start);
    if (!wants(self, MIN(gap.start, gap.end), MAX(gap.start, gap.end)))
        return;
    if (self->is_resolved) {
        gap.start = CLAMP(gap.start, self->from, self->to);
        gap.end = CLAMP(gap.end, self->from, self->to);
    }
    send_segment(self);
    stage_emit_gap(self->stage, gap);
}

static bool on_frame(void *context, const struct frame *frame, GError **error)
{
    struct replay *self = context;

    if (frame->kind == FRAME_HEADER) {
        header_free(self->waiting_header);
        self->waiting_header = header_copy(frame->header);
    } else if (!take_waiting_header(self, error)) {
        return false;
    } else if (frame->kind == FRAME_SEGMENT) {
        segment_free(self->segment);
        self->segment = segment_copy(frame->segment);
        self->segment->live = self->segment_sent = false;
        self->pace = (struct pace){ 0 };
        if (!self->has_range)
            send_segment(self);
    } else if (!self->segment) {
        return fail(error, "the recording has data outside any segment");
    } else if (frame->kind == FRAME_BLOCK) {
        take_block(self, frame->block);
    } else if (frame->kind == FRAME_GAP) {
        take_gap(self, frame->gap);
    } else if (!self->has_range || self->is_resolved) {
        send_segment(self);
        keep_pace(self, frame->tick);
        stage_emit_tick(self->stage, frame->tick);
    }
    return true;
}

static void on_loss(void *context, struct gap gap, const char *story)
{
    struct replay *self = context;
    bool is_open = gap.end == INT64_MAX;

    if (self->segment && !is_open)
        resolve_range(self, gap.end);
    if (!wants(self, gap.start, gap.end - 1))
        return;

    g_autofree char *told =
        gap.lost_rows ? g_strdup_printf("%s; %" PRId64 " rows are lost", story, gap.lost_rows)
                      : g_strdup(story);

    if (self->first_loss || self->settings->salvage)
        stage_note(self->stage, "%s", told);
    else
        self->first_loss = g_steal_pointer(&told);
    if (gap.start == MISSING_INTEGER)
        gap.start = is_open || gap.end == MISSING_INTEGER ? 0 : gap.end;
    gap.end = is_open ? gap.start : MAX(gap.start, gap.end);
    if (self->segment)
        take_gap(self, gap);
    self->pace = (struct pace){ 0 };
}

static void on_damage(void *context, const char *path, int64_t offset)
{
    stage_note(((struct replay *)context)->stage, "%s fails a checksum near byte %" PRId64, path,
               offset);
}

static void on_progress(void *context, double done, double total)
{
    stage_progress(((struct replay *)context)->stage, "reading", done, total);
}

/* Plays the next paths that belong to one recording, as a shell's FILE* gives them. */
static bool play_next(struct replay *self, char ***paths, GError **error)
{
    static const struct playback_handler handler = { wants, on_frame, on_loss, on_damage,
                                                     on_progress };
    g_autoptr(GArray) named = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    uint64_t number;
    g_autofree char *recording = part_split(**paths, &number);
    bool whole = number == 1;
    g_autoptr(GArray) found = whole ? part_list(recording) : NULL;

    g_array_append_val(named, number);
    for (++*paths; **paths; ++*paths) {
        g_autofree char *owner = part_split(**paths, &number);

        if (number == 1 || !g_str_equal(owner, recording))
            break;
        g_array_append_val(named, number);
    }
    return playback_run(recording, whole && found->len ? found : named, whole, &handler, self,
                        error);
}

static bool conclude(struct replay *self, GError **error)
{
    if (!self->header && !take_waiting_header(self, error))
        return false;
    if (!self->header)
        return fail(error, "%s holds no recording; rec-sink makes them", self->settings->paths[0]);
    if (self->first_loss)
        return fail(error, "%s. The rest was replayed; --salvage accepts that as a success",
                    self->first_loss);
    if (self->has_range && self->rows == 0)
        stage_note(self->stage, "the recording has no rows in that range");
    return true;
}

bool replay_recordings(struct stage *stage, const struct replay_settings *settings, GError **error)
{
    struct replay self = { .stage = stage,
                           .settings = settings,
                           .has_range = settings->from.kind || settings->to.kind };
    bool played = true;

    if (!self.has_range)
        stage_omit_provenance(stage);
    for (char **paths = settings->paths; *paths && played;)
        played = play_next(&self, &paths, error);
    played = played && (!stage_running(stage) || conclude(&self, error));
    header_free(self.waiting_header);
    segment_free(self.segment);
    g_free(self.first_loss);
    return played;
}
