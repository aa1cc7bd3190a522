#include "merge/track.h"

#include <math.h>
#include <string.h>

#include "signal/retime.h"
#include "text/duration.h"

void track_clear(struct track *track)
{
    g_clear_pointer(&track->placements, g_array_unref);
    g_clear_pointer(&track->gaps, g_array_unref);
    regrid_free(track->grid);
    segment_free(track->segment);
    segment_free(track->next_segment);
    block_free(track->marker);
    header_free(track->assumed);
}

void track_leave(struct track *track)
{
    g_clear_pointer(&track->segment, segment_free);
    g_array_set_size(track->gaps, 0);
    track->marker_until = MISSING_INTEGER;
}

void track_join(struct track *track)
{
    struct segment *segment = g_steal_pointer(&track->next_segment);
    double offset = attributes_get_real(segment->attributes, SEGMENT_CLOCK_OFFSET) * SECOND;

    if (!track->has_fixed_offset)
        track->offset = fabs(offset) < (double)RETIME_MAX_STAMP ? llround(offset) : 0;
    segment_free(track->segment);
    track->segment = segment;
    track->joins = false;
    track->after_segment = true;
    track->horizon = MISSING_INTEGER;
    if (track->grid)
        regrid_start(track->grid, segment->rate);
}

/* A time too wild to compute with becomes missing. */
static int64_t shifted(const struct track *track, int64_t time)
{
    bool overflows = time == MISSING_INTEGER || __builtin_add_overflow(time, track->offset, &time);

    return overflows || time < -RETIME_MAX_STAMP || time > RETIME_MAX_STAMP ? MISSING_INTEGER
                                                                            : time;
}

static void shift_block(const struct track *track, const struct block *block)
{
    for (size_t i = 0; i < block->header->count; i++) {
        const struct column *column = &block->header->columns[i];

        for (size_t k = 0; column->type == COLUMN_TIME && k < block->rows * column->width; k++)
            block_i64(block, i, 0)[k] = shifted(track, block_i64(block, i, 0)[k]);
    }
}

void track_advance(struct track *track, size_t rows)
{
    track->next += rows;
    if (track->rows && rows > 0)
        track->horizon = track_times(track)[-1];
    for (; track->rows && track->next < track->rows->rows; track->next++, track->dropped++)
        if (*track_times(track) != MISSING_INTEGER)
            return;
    track->next = 0;
    track->rows = track->grid ? regrid_next(track->grid) : NULL;
    if (track->grid)
        track->horizon = regrid_horizon(track->grid);
}

void track_break(struct track *track)
{
    if (track->grid)
        regrid_break(track->grid);
    track_advance(track, 0);
}

static void take_gap(struct track *track, struct gap gap)
{
    gap.start = shifted(track, gap.start);
    gap.end = shifted(track, gap.end);
    if (track->kind == TRACK_MARKERS)
        track->marker_until = MIN(track->marker_until, gap.start);
    else
        g_array_append_val(track->gaps, gap);
    track_break(track);
}

void track_take(struct track *track, struct frame *frame)
{
    if (frame->kind == FRAME_GAP) {
        take_gap(track, frame->gap);
        return;
    }
    if (frame->kind == FRAME_BLOCK && (track->offset || !track->grid))
        shift_block(track, frame->block);
    if (frame->kind == FRAME_BLOCK && track->grid)
        regrid_add(track->grid, frame->block);
    else if (frame->kind == FRAME_BLOCK)
        track->rows = frame->block;
    else if (track->grid)
        regrid_tick(track->grid, shifted(track, frame->tick));
    else
        track->horizon = shifted(track, frame->tick);
    track_advance(track, 0);
}

int64_t track_bound(const struct track *track)
{
    if (track_is_done(track) || (track->silent && !track->rows))
        return NEVER;
    return track->rows ? *track_times(track) : track->horizon;
}

void track_hold_marker(struct track *track)
{
    int64_t end = track->end_column == NO_COLUMN
                      ? MISSING_INTEGER
                      : *block_i64(track->rows, track->end_column, track->next);

    track->dropped += track_hides_marker(track);
    block_refill(track->marker, 1);
    block_carry(track->marker, 0, track->rows, track->next, 1);
    track->marker_until = end == MISSING_INTEGER ? NEVER : end;
    track->marker_shown = false;
    track_advance(track, 1);
}

static void copy_cells(struct block *out, size_t first, const struct block *in, size_t from,
                       size_t count, const struct placement *place)
{
    size_t size = in->columns[place->from].row_bytes;

    if (size != out->columns[place->to].row_bytes) {
        for (size_t i = 0; i < count; i++)
            memcpy((uint8_t *)block_at(out, place->to, first + i) + place->offset,
                   block_at(in, place->from, from + i), size);
        return;
    }
    for (size_t start = 0, end; start < count; start = end + 1) {
        for (end = place->shared ? start : count; end < count; end++)
            if (block_text(out, place->to, first + end))
                break;
        if (end > start)
            block_copy_cells(out, place->to, first + start, in, place->from, from + start,
                             end - start);
    }
}

void track_copy(const struct track *track, struct block *out, size_t first, size_t count)
{
    for (guint i = 0; i < track->placements->len; i++) {
        const struct placement *place = &g_array_index(track->placements, struct placement, i);

        if (track->kind != TRACK_MARKERS)
            copy_cells(out, first, track->rows, track->next, count, place);
        for (size_t row = 0; track->kind == TRACK_MARKERS && row < count; row++)
            copy_cells(out, first + row, track->marker, 0, 1, place);
    }
}
