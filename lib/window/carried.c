#include "window/carried.h"

#include <string.h>

struct run {
    int64_t start; /* a sample's number until it is placed, then a point of the grid */
    union {
        char *text;  /* interned, so that equal texts are one pointer; NULL if missing */
        void *array; /* a value of more than 8 bytes */
        int64_t bits;
    };
};

struct track {
    size_t column, source, bytes;
    bool is_text;
    GArray *placed, *waiting; /* struct run */
    size_t first;             /* the placed runs before this one are forgotten */
};

struct carried {
    GArray *tracks;
    int64_t added, placed; /* samples */
    GHashTable *votes;
};

static struct run *run_at(const GArray *runs, size_t index)
{
    return (struct run *)(void *)runs->data + index;
}

static struct track *track_at(const struct carried *self, size_t index)
{
    return (struct track *)(void *)self->tracks->data + index;
}

static bool is_array(const struct track *track)
{
    return track->bytes > sizeof(int64_t);
}

static void release(const struct track *track, const GArray *runs, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        if (is_array(track))
            g_free(run_at(runs, i)->array);
        else if (track->is_text && run_at(runs, i)->text)
            g_ref_string_release(run_at(runs, i)->text);
}

struct carried *carried_new(const struct header *out)
{
    struct carried *self = g_new0(struct carried, 1);

    self->tracks = g_array_new(FALSE, FALSE, sizeof(struct track));
    self->votes = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < out->count; i++) {
        if (out->columns[i].source == NO_COLUMN)
            continue;

        struct track track = { .column = i,
                               .source = out->columns[i].source,
                               .bytes = column_row_bytes(&out->columns[i]),
                               .is_text = out->columns[i].type == COLUMN_TEXT,
                               .placed = g_array_new(FALSE, FALSE, sizeof(struct run)),
                               .waiting = g_array_new(FALSE, FALSE, sizeof(struct run)) };

        g_array_append_val(self->tracks, track);
    }
    return self;
}

void carried_free(struct carried *self)
{
    if (!self)
        return;
    for (size_t i = 0; i < self->tracks->len; i++) {
        struct track *track = track_at(self, i);

        release(track, track->placed, track->first, track->placed->len);
        release(track, track->waiting, 0, track->waiting->len);
        g_array_unref(track->placed);
        g_array_unref(track->waiting);
    }
    g_array_unref(self->tracks);
    g_hash_table_unref(self->votes);
    g_free(self);
}

static void add_run(struct track *track, const struct block *in, size_t row, int64_t sample)
{
    struct run run = { .start = sample };

    if (is_array(track))
        run.array = g_memdup2(block_at(in, track->source, row), track->bytes);
    else if (!track->is_text)
        memcpy(&run.bits, block_at(in, track->source, row), track->bytes);
    else if (block_text(in, track->source, row))
        run.text = g_ref_string_new_intern(block_text(in, track->source, row));
    g_array_append_val(track->waiting, run);
}

void carried_add(struct carried *self, const struct block *in, size_t first, size_t count)
{
    for (size_t i = 0; i < self->tracks->len && count > 0; i++) {
        struct track *track = track_at(self, i);
        const uint8_t *cells = block_at(in, track->source, first);
        size_t bytes = track->bytes;
        bool all_same = memcmp(cells, cells + bytes, (count - 1) * bytes) == 0;

        for (size_t k = 0; k < (all_same ? 1 : count); k++)
            if (k == 0 || memcmp(cells + k * bytes, cells + (k - 1) * bytes, bytes) != 0)
                add_run(track, in, first + k, self->added + (int64_t)k);
    }
    self->added += (int64_t)count;
}

/* A run replaces those that it leaves without a point, and joins one of the same value. */
static void place_run(struct track *track, struct run run)
{
    GArray *placed = track->placed;
    size_t end = placed->len;

    while (end > track->first && run_at(placed, end - 1)->start >= run.start)
        end--;
    release(track, placed, end, placed->len);
    g_array_set_size(placed, (guint)end);
    g_array_append_val(placed, run);
    if (end > track->first && run_at(placed, end - 1)->bits == run.bits) {
        release(track, placed, end, end + 1);
        g_array_set_size(placed, (guint)end);
    }
}

void carried_place(struct carried *self, size_t count, carried_locator *locate, const void *context)
{
    for (size_t i = 0; i < self->tracks->len; i++) {
        struct track *track = track_at(self, i);
        size_t taken = 0;

        for (; taken < track->waiting->len; taken++) {
            struct run run = *run_at(track->waiting, taken);
            size_t index = (size_t)(run.start - self->placed);

            if (index >= count)
                break;
            run.start = locate(context, index);
            place_run(track, run);
        }
        g_array_remove_range(track->waiting, 0, (guint)taken);
    }
    self->placed += (int64_t)count;
}

static void forget(struct track *track, int64_t point)
{
    size_t first = track->first;

    while (first + 1 < track->placed->len && run_at(track->placed, first + 1)->start <= point)
        first++;
    release(track, track->placed, track->first, first);
    track->first = first;
    if (first > track->placed->len / 2) {
        g_array_remove_range(track->placed, 0, (guint)first);
        track->first = 0;
    }
}

void carried_forget(struct carried *self, int64_t point)
{
    for (size_t i = 0; i < self->tracks->len; i++)
        forget(track_at(self, i), point);
}

static const char *majority(GHashTable *votes, const struct track *track, int64_t start,
                            int64_t end)
{
    const struct run *runs = run_at(track->placed, track->first);
    const char *winner = runs[0].text;
    size_t count = 1, most = 0;

    while (track->first + count < track->placed->len && runs[count].start < end)
        count++;
    if (count == 1)
        return winner;
    g_hash_table_remove_all(votes);
    for (size_t i = 0; i < count; i++) {
        int64_t points = (i + 1 < count ? runs[i + 1].start : end) - MAX(runs[i].start, start);
        size_t total = GPOINTER_TO_SIZE(g_hash_table_lookup(votes, runs[i].text)) + (size_t)points;

        g_hash_table_insert(votes, runs[i].text, GSIZE_TO_POINTER(total));
    }
    for (size_t i = 0; i < count; i++) {
        size_t total = GPOINTER_TO_SIZE(g_hash_table_lookup(votes, runs[i].text));

        if (total > most) {
            most = total;
            winner = runs[i].text;
        }
    }
    return winner;
}

void carried_fill(struct carried *self, int64_t start, int64_t end, struct block *out, size_t row)
{
    carried_forget(self, start);
    for (size_t i = 0; i < self->tracks->len; i++) {
        const struct track *track = track_at(self, i);
        const struct run *run = run_at(track->placed, track->first);

        if (track->is_text)
            block_set_text(out, track->column, row, majority(self->votes, track, start, end));
        else
            memcpy(block_at(out, track->column, row), is_array(track) ? run->array : &run->bits,
                   track->bytes);
    }
}
