#include "evaluate/roster.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct roster *roster_new(const struct header *in, const char *group_column, GError **error)
{
    if (group_column && header_find_single(in, group_column) == NO_COLUMN) {
        error_set(error, ERROR_DATA, "the %s stream has no column '%s' to group by", in->schema,
                  group_column);
        return NULL;
    }

    struct roster *roster = g_new(struct roster, 1);

    *roster = (struct roster){
        .rows = g_array_new(FALSE, FALSE, sizeof(struct origin)),
        .group_column = group_column,
        .columns = { header_find_single(in, group_column), header_find_single(in, "subject"),
                     header_find_single(in, "visit") },
        .start_column = header_find_single(in, "t"),
        .end_column = header_find_single(in, "t_end"),
        .segment_keys = { NO_WORD, NO_WORD, NO_WORD },
    };
    for (enum origin_key key = 0; key < ORIGIN_KEY_COUNT; key++)
        roster->values[key] = vocabulary_new(NULL);
    return roster;
}

void roster_free(struct roster *roster)
{
    if (!roster)
        return;
    for (enum origin_key key = 0; key < ORIGIN_KEY_COUNT; key++)
        vocabulary_free(roster->values[key]);
    g_array_unref(roster->rows);
    g_free(roster);
}

void roster_segment(struct roster *roster, const struct segment *segment)
{
    roster->segment_keys[ORIGIN_PARTICIPANT] =
        vocabulary_add(roster->values[ORIGIN_PARTICIPANT], segment->subject);
    roster->segment_keys[ORIGIN_VISIT] =
        vocabulary_add(roster->values[ORIGIN_VISIT], segment->visit);
    roster->relative |= segment->clock == CLOCK_KIND_RELATIVE;
    roster->segments++;
    roster->runs++;
}

void roster_break(struct roster *roster)
{
    roster->runs++;
}

/* The rows of a table's participants may come in any order, so recordings are looked up. */
static void place_in_recording(struct roster *roster, struct origin *origin)
{
    const struct origin *last = roster->rows->len ? roster_at(roster, roster->rows->len - 1) : NULL;
    char name[40];

    if (last && last->run == roster->runs &&
        memcmp(last->keys, origin->keys, ORIGIN_RECORDING * sizeof(uint32_t)) == 0) {
        origin->keys[ORIGIN_RECORDING] = last->keys[ORIGIN_RECORDING];
    } else {
        g_snprintf(name, sizeof name, "%u %u %u", roster->segments,
                   origin->keys[ORIGIN_PARTICIPANT], origin->keys[ORIGIN_VISIT]);
        origin->keys[ORIGIN_RECORDING] = vocabulary_add(roster->values[ORIGIN_RECORDING], name);
        roster->runs += last && last->keys[ORIGIN_RECORDING] != origin->keys[ORIGIN_RECORDING];
    }
    origin->run = roster->runs;
}

static double seconds_at(const struct block *block, size_t column, size_t row)
{
    return column == NO_COLUMN ? NAN : block_number(block, column, row, 0);
}

void roster_add(struct roster *roster, const struct block *block, size_t row)
{
    struct origin origin = { .start = seconds_at(block, roster->start_column, row) };
    char buffer[NUMBER_TEXT_SIZE];

    origin.end = fmax(origin.start, seconds_at(block, roster->end_column, row));
    for (enum origin_key key = 0; key < ORIGIN_RECORDING; key++) {
        size_t column = roster->columns[key];
        const char *text = column == NO_COLUMN ? NULL : cell_text(block, column, row, buffer);

        origin.keys[key] =
            text ? vocabulary_add(roster->values[key], text) : roster->segment_keys[key];
    }
    place_in_recording(roster, &origin);
    g_array_append_val(roster->rows, origin);
}

static uint64_t occasion_of(const struct origin *origin)
{
    return (uint64_t)origin->keys[ORIGIN_PARTICIPANT] << 32 | origin->keys[ORIGIN_VISIT];
}

static int compare_spans(const void *first, const void *second)
{
    const struct origin *a = first, *b = second;

    if (occasion_of(a) != occasion_of(b))
        return occasion_of(a) < occasion_of(b) ? -1 : 1;
    return (a->start > b->start) - (a->start < b->start);
}

void roster_join_simultaneous(struct roster *roster)
{
    size_t count = vocabulary_size(roster->values[ORIGIN_RECORDING]);

    if (roster->relative || count < 2)
        return;

    g_autofree struct origin *spans = g_new0(struct origin, count);
    g_autofree uint32_t *joined = g_new0(uint32_t, count);
    struct origin *rows = &g_array_index(roster->rows, struct origin, 0);

    for (size_t i = 0; i < count; i++)
        spans[i] = (struct origin){ .start = INFINITY, .end = -INFINITY };
    for (const struct origin *row = rows; row < rows + roster->rows->len; row++) {
        struct origin *span = &spans[row->keys[ORIGIN_RECORDING]];

        memcpy(span->keys, row->keys, sizeof span->keys);
        span->start = fmin(span->start, row->start);
        span->end = fmax(span->end, row->end);
    }
    qsort(spans, count, sizeof *spans, compare_spans);
    for (struct origin *span = spans, *open = spans; span < spans + count; span++) {
        if (occasion_of(span) != occasion_of(open) || span->start >= open->end)
            open = span;
        open->end = fmax(open->end, span->end);
        joined[span->keys[ORIGIN_RECORDING]] = open->keys[ORIGIN_RECORDING];
    }
    for (struct origin *row = rows; row < rows + roster->rows->len; row++)
        row->keys[ORIGIN_RECORDING] = joined[row->keys[ORIGIN_RECORDING]];
}
