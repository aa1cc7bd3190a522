#include "record/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/output_file.h"
#include "record/part.h"

enum {
    /* The header and the segment are repeated, so that damage to one copy costs no rows. */
    REPEAT_BYTES = 256 << 10,
    REPEAT_SHARE = 64,
    SYNC_US = 5000000,
};

struct recorder {
    char *recording, *path;
    int64_t part_bytes;
    uint64_t number;
    int descriptor;
    int64_t size, repeated_at;
    int64_t first, last; /* of the part */
    bool has_data, is_due;
    int64_t unsynced_since;

    struct record_place place;
    int64_t blocks;
    GByteArray *header, *segment, *frame, *out;
};

static bool create_part(struct recorder *self, GError **error)
{
    do {
        g_free(self->path);
        self->path = part_path(self->recording, ++self->number);
        self->descriptor = open(self->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    } while (self->descriptor < 0 && errno == EEXIST);
    self->size = self->repeated_at = 0;
    self->first = INT64_MAX;
    self->last = INT64_MIN;
    self->has_data = self->is_due = false;
    return self->descriptor >= 0 || fail_to_write(error, self->path, errno);
}

static bool check_is_recording(const char *path, GError **error)
{
    OWNED(part) part = part_open(path, error);
    struct record record;

    return part && (part->size < (int64_t)sizeof record ||
                    part_find_record(part, &(int64_t){ 0 }, &record) ||
                    fail(error, "%s exists and is not a recording; choose another name", path));
}

struct recorder *recorder_open(const char *recording, int64_t part_bytes, GError **error)
{
    struct recorder *self = g_new0(struct recorder, 1);
    uint64_t named;

    self->recording = part_split(recording, &named);
    self->part_bytes = part_bytes;
    self->descriptor = -1;
    self->header = g_byte_array_new();
    self->segment = g_byte_array_new();
    self->frame = g_byte_array_new();
    self->out = g_byte_array_new();

    g_autoptr(GArray) earlier = part_list(self->recording);

    self->number = earlier->len ? g_array_index(earlier, uint64_t, earlier->len - 1) : 0;
    if ((self->number == 1 && !check_is_recording(self->recording, error)) ||
        !create_part(self, error)) {
        recorder_free(self);
        return NULL;
    }
    self->place.run = self->number;
    return self;
}

void recorder_free(struct recorder *self)
{
    if (!self)
        return;
    if (self->descriptor >= 0) {
        if (lseek(self->descriptor, 0, SEEK_END) == 0)
            unlink(self->path);
        close(self->descriptor);
    }
    g_byte_array_unref(self->header);
    g_byte_array_unref(self->segment);
    g_byte_array_unref(self->frame);
    g_byte_array_unref(self->out);
    g_free(self->recording);
    g_free(self->path);
    g_free(self);
}

const char *recorder_path(const struct recorder *self)
{
    return self->path;
}

static void add(struct recorder *self, struct record record, const GByteArray *frame)
{
    record.place = self->place;
    record_encode(record, frame ? (struct bytes){ frame->data, frame->len } : (struct bytes){ 0 },
                  self->out);
}

static void add_timeless(struct recorder *self, enum record_kind kind, const GByteArray *frame)
{
    if (frame->len > 0)
        add(self, (struct record){ .kind = kind, .first = INT64_MAX, .last = INT64_MIN }, frame);
}

static void repeat_context(struct recorder *self)
{
    add_timeless(self, RECORD_HEADER, self->header);
    add_timeless(self, RECORD_SEGMENT, self->segment);
    self->repeated_at = self->size;
}

static bool write_out(struct recorder *self, GError **error)
{
    int cause = write_fully(self->descriptor, (struct bytes){ self->out->data, self->out->len });

    self->size += self->out->len;
    g_byte_array_set_size(self->out, 0);
    if (!self->unsynced_since)
        self->unsynced_since = g_get_monotonic_time();
    return !cause || fail_to_write(error, self->path, cause);
}

static bool sync_part(struct recorder *self, GError **error)
{
    self->unsynced_since = 0;
    return fdatasync(self->descriptor) == 0 || fail_to_write(error, self->path, errno);
}

bool recorder_sync_if_due(struct recorder *self, GError **error)
{
    return !self->unsynced_since || g_get_monotonic_time() - self->unsynced_since < SYNC_US ||
           sync_part(self, error);
}

void recorder_rotate(struct recorder *self)
{
    self->is_due = self->has_data;
}

static bool close_part(struct recorder *self, enum record_kind kind, GError **error)
{
    add(self, (struct record){ .kind = kind, .first = self->first, .last = self->last }, NULL);
    return write_out(self, error) && sync_part(self, error);
}

static bool start_next_part(struct recorder *self, GError **error)
{
    repeat_context(self);
    if (!close_part(self, RECORD_CONTINUED, error))
        return false;
    close(self->descriptor);
    if (!create_part(self, error))
        return false;
    repeat_context(self);
    return true;
}

static bool add_data(struct recorder *self, const struct frame *frame, GError **error)
{
    int64_t context = self->header->len + self->segment->len + 3 * (int64_t)sizeof(struct record);
    uint32_t rows = frame->block ? (uint32_t)frame->block->rows : 0;
    int64_t first = frame->tick, last = frame->tick;

    if (self->size + self->frame->len + 2 * context > self->part_bytes)
        recorder_rotate(self);
    if (self->is_due && !start_next_part(self, error))
        return false;
    if (self->size - self->repeated_at > MAX(REPEAT_BYTES, REPEAT_SHARE * context))
        repeat_context(self);
    if (frame->kind == FRAME_GAP) {
        first = MIN(frame->gap.start, frame->gap.end);
        last = MAX(frame->gap.start, frame->gap.end);
    } else if (frame->kind == FRAME_BLOCK && !block_span(frame->block, &first, &last)) {
        first = INT64_MAX;
        last = INT64_MIN;
    }
    add(self, (struct record){ .kind = RECORD_DATA, .first = first, .last = last, .rows = rows },
        self->frame);
    self->first = MIN(self->first, first);
    self->last = MAX(self->last, last);
    self->has_data = true;
    self->place.data++;
    self->place.rows += rows;
    self->blocks += frame->kind == FRAME_BLOCK;
    return true;
}

static void swap(GByteArray **a, GByteArray **b)
{
    GByteArray *held = *a;

    *a = *b;
    *b = held;
}

bool recorder_put(struct recorder *self, struct frame frame, GError **error)
{
    frame.sequence = frame.end.blocks = self->blocks;
    frame.end.rows = (int64_t)self->place.rows;
    g_byte_array_set_size(self->frame, 0);
    frame_encode(&frame, self->frame);
    switch (frame.kind) {
    case FRAME_HEADER:
        swap(&self->header, &self->frame);
        add_timeless(self, RECORD_HEADER, self->header);
        break;
    case FRAME_SEGMENT:
        add_timeless(self, RECORD_SEGMENT, self->segment);
        swap(&self->segment, &self->frame);
        self->place.segment++;
        add_timeless(self, RECORD_SEGMENT, self->segment);
        break;
    case FRAME_END:
        repeat_context(self);
        add_timeless(self, RECORD_END, self->frame);
        return close_part(self, frame.end.error ? RECORD_CONTINUED : RECORD_FINISHED, error);
    default:
        if (!add_data(self, &frame, error))
            return false;
    }
    return write_out(self, error) && recorder_sync_if_due(self, error);
}
