#include "record/playback.h"

#include <inttypes.h>

struct playback {
    const struct playback_handler *handler;
    void *context;
    struct frame_decoder decoder;
    GByteArray *bytes;
    const struct part *part;
    int64_t damage; /* the first in the part, or -1 */
    char *last_path;

    struct record_place next; /* what the next record should say */
    bool takes_any_place;
    bool has_header, has_ended, is_closed;
    uint64_t segment, sought_segment; /* the last one given, and the last one looked ahead for */
    bool sought_header;
    int64_t time; /* the end of the last data */

    struct gap loss;
    char *story; /* of a loss whose end is not known yet */
};

static void lose(struct playback *self, const char *reason, uint64_t rows, char *story)
{
    if (!self->story)
        self->loss = (struct gap){ .start = self->time, .reason = reason };
    self->loss.lost_rows = (int64_t)MIN((uint64_t)self->loss.lost_rows + rows, INT64_MAX);
    if (self->story)
        g_free(story);
    else
        self->story = story;
}

static void tell_loss(struct playback *self, int64_t end)
{
    g_autofree char *story = g_steal_pointer(&self->story);

    self->loss.end = MAX(end, self->loss.start);
    if (story)
        self->handler->on_loss(self->context, self->loss, story);
}

static void close_run(struct playback *self)
{
    if (self->next.run && !self->has_ended)
        lose(self, GAP_CUT_SHORT, 0,
             g_strdup_printf(self->is_closed ? "the part after %s is missing"
                                             : "%s is cut short: its recorder was killed, ran out "
                                               "of space or is still running",
                             self->last_path));
}

/* Counts what lay between the last record and this one. */
static void follow(struct playback *self, const struct record *record, int64_t offset)
{
    struct record_place place = record->place;

    if (place.run != self->next.run) {
        close_run(self);
        self->next = self->takes_any_place ? place : (struct record_place){ .run = place.run };
        self->has_header = self->sought_header = self->has_ended = self->takes_any_place = false;
        self->segment = self->sought_segment = 0;
    }
    if (place.data > self->next.data) {
        const char *path = self->part->path;

        lose(self, GAP_DAMAGED, place.rows - MIN(place.rows, self->next.rows),
             offset > 0 ? g_strdup_printf("%s is damaged before byte %" PRId64, path, offset)
                        : g_strdup_printf("what came before %s is missing", path));
        self->next = place;
    }
    self->is_closed = record->kind == RECORD_CONTINUED;
    self->has_ended |= record->kind == RECORD_FINISHED;
}

static bool check(struct playback *self, bool sound, int64_t offset)
{
    if (!sound && self->damage < 0)
        self->damage = offset;
    return sound;
}

static bool decode(struct playback *self, int64_t offset, const struct record *record,
                   struct frame *frame)
{
    static const uint16_t kinds[] = {
        [FRAME_HEADER] = RECORD_HEADER, [FRAME_SEGMENT] = RECORD_SEGMENT,
        [FRAME_BLOCK] = RECORD_DATA,    [FRAME_GAP] = RECORD_DATA,
        [FRAME_TICK] = RECORD_DATA,     [FRAME_END] = RECORD_END,
    };

    return part_read_frame(self->part, offset, record, self->bytes) &&
           frame_decode(&self->decoder, (struct bytes){ self->bytes->data, self->bytes->len },
                        frame, NULL) &&
           kinds[frame->kind] == record->kind;
}

/* Gives a header or a segment, unless this is only a repeat. */
static bool take_context(struct playback *self, int64_t offset, const struct record *record,
                         GError **error)
{
    bool is_header = record->kind == RECORD_HEADER;
    struct frame frame;

    if (is_header ? self->has_header
                  : !self->has_header || record->place.segment <= self->segment) {
        check(self, part_read_frame(self->part, offset, record, self->bytes), offset);
        return true;
    }
    if (!check(self, decode(self, offset, record, &frame), offset))
        return true;
    self->has_header = true;
    self->segment = is_header ? 0 : record->place.segment;
    return self->handler->on_frame(self->context, &frame, error);
}

/* Looks further on in the part for the copies that these data need. */
static bool seek_context(struct playback *self, int64_t offset, struct record_place place,
                         GError **error)
{
    struct record record;

    for (int64_t at = offset;
         !self->has_header && !self->sought_header && part_find_record(self->part, &at, &record);
         at += (int64_t)sizeof record)
        if (record.kind == RECORD_HEADER && record.place.run == place.run &&
            !take_context(self, at, &record, error))
            return false;
    self->sought_header = true;
    for (int64_t at = offset;
         self->segment != place.segment && self->sought_segment != place.segment &&
         part_find_record(self->part, &at, &record) && record.place.segment == place.segment;
         at += (int64_t)sizeof record + record.size)
        if (record.kind == RECORD_SEGMENT && !take_context(self, at, &record, error))
            return false;
    self->sought_segment = place.segment;
    return true;
}

static void pass_time(struct playback *self, const struct record *record)
{
    bool has_time = record->first <= record->last;

    tell_loss(self, has_time ? record->first : self->time);
    self->time = has_time ? record->last : self->time;
}

/* Leaves `sound` false if the record's size is not to be trusted. */
static bool take_data(struct playback *self, int64_t offset, const struct record *record,
                      bool *sound, GError **error)
{
    struct frame frame;

    if (record->place.data < self->next.data) /* a stretch that was copied twice */
        return true;
    if (!self->handler->wants(self->context, record->first, record->last)) {
        pass_time(self, record);
        self->next.data++;
        self->next.rows += record->rows;
        return true;
    }
    if (!seek_context(self, offset, record->place, error))
        return false;
    if (!self->has_header || self->segment != record->place.segment ||
        !(*sound = decode(self, offset, record, &frame)))
        return true;
    pass_time(self, record);
    self->next.data++;
    self->next.rows += record->rows;
    return self->handler->on_frame(self->context, &frame, error);
}

static void take_end(struct playback *self, int64_t offset, const struct record *record)
{
    struct frame frame;

    self->has_ended = decode(self, offset, record, &frame);
    if (self->has_ended && frame.end.error)
        lose(self, GAP_CUT_SHORT, 0,
             g_strdup_printf("%s is cut short, since its input failed: %s", self->part->path,
                             frame.end.error));
}

/* A closed part's last record says whether the rest needs reading. */
static void skip_if_unwanted(struct playback *self, int64_t *offset)
{
    int64_t last = self->part->size - (int64_t)sizeof(struct record);
    struct record closing;

    if (last < *offset || !part_read_record(self->part, last, &closing) ||
        (closing.kind != RECORD_CONTINUED && closing.kind != RECORD_FINISHED) ||
        self->handler->wants(self->context, closing.first, closing.last))
        return;
    pass_time(self, &closing);
    self->next = closing.place;
    *offset = last;
}

static bool play_part(struct playback *self, double index, double count, GError **error)
{
    const struct part *part = self->part;
    struct record record;
    bool is_first = true;

    self->sought_header = false;
    self->sought_segment = 0;
    self->damage = -1;
    for (int64_t offset = 0, due = 0; part_find_record(part, &offset, &record); due = offset) {
        bool sound = true;

        check(self, offset == due, due);
        if (record.version != RECORDING_VERSION)
            return fail(error, "%s has version %d and this release reads %d; upgrade ethoduct",
                        part->path, record.version, RECORDING_VERSION);
        follow(self, &record, offset);
        if (record.kind == RECORD_END)
            take_end(self, offset, &record);
        if ((record.kind == RECORD_DATA && !take_data(self, offset, &record, &sound, error)) ||
            ((record.kind == RECORD_HEADER || record.kind == RECORD_SEGMENT) &&
             !take_context(self, offset, &record, error)))
            return false;
        offset += sound ? (int64_t)sizeof record + record.size : 1;
        if (is_first)
            skip_if_unwanted(self, &offset);
        is_first = false;
        self->handler->on_progress(self->context, index + (double)offset / (double)part->size,
                                   count);
    }
    if (self->damage >= 0)
        self->handler->on_damage(self->context, part->path, self->damage);
    if (is_first)
        lose(self, GAP_DAMAGED, 0, g_strdup_printf("%s holds no recording", part->path));
    return true;
}

static bool play_parts(struct playback *self, const char *recording, const GArray *numbers,
                       bool whole, GError **error)
{
    for (guint i = 0; i < numbers->len; i++) {
        uint64_t number = g_array_index(numbers, uint64_t, i);
        g_autofree char *path = part_path(recording, number);
        OWNED(part) part = part_open(path, error);

        if (whole && number != 1 + (i > 0 ? g_array_index(numbers, uint64_t, i - 1) : 0))
            lose(self, GAP_DAMAGED, 0, g_strdup_printf("the part before %s is missing", path));
        self->part = part;
        if (!part || !play_part(self, i, numbers->len, error))
            return false;
        g_free(self->last_path);
        self->last_path = g_steal_pointer(&path);
    }
    if (whole || !self->is_closed)
        close_run(self);
    tell_loss(self, INT64_MAX);
    return true;
}

bool playback_run(const char *recording, const GArray *numbers, bool whole,
                  const struct playback_handler *handler, void *context, GError **error)
{
    struct playback self = { .handler = handler,
                             .context = context,
                             .bytes = g_byte_array_sized_new(1),
                             .takes_any_place = !whole,
                             .time = MISSING_INTEGER };
    bool played = play_parts(&self, recording, numbers, whole, error);

    frame_decoder_clear(&self.decoder);
    g_byte_array_unref(self.bytes);
    g_free(self.last_path);
    g_free(self.story);
    return played;
}
