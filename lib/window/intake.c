#include "window/intake.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "signal/retime.h"

/* Few enough rows to stay in the first-level cache through every step. */
enum { CHUNK_ROWS = 1024, GROUP = 64 };

bool intake_open(struct intake *self, const struct header *in, GError **error)
{
    size_t signals = 0;

    self->columns = g_new(size_t, in->count);
    self->stamps = g_array_sized_new(FALSE, FALSE, sizeof(int64_t), CHUNK_ROWS);
    for (size_t i = 0; i < in->count; i++)
        if (in->columns[i].role == ROLE_SIGNAL &&
            !header_require(in, in->columns[i].name, COLUMN_F32, &self->columns[signals++], error))
            return false;
    if (signals == 0)
        return fail(error, "the %s stream has no signal columns to cut", in->schema);
    self->values = series_new(signals);
    self->has_gravity = g_strcmp0(attributes_get(in->attributes, "gravity"), "included") == 0;
    return header_require(in, "t", COLUMN_TIME, &self->time_column, error);
}

void intake_close(struct intake *self)
{
    g_free(self->columns);
    g_clear_pointer(&self->stamps, g_array_unref);
    series_clear(&self->values);
}

/* Without branches, so that the compiler makes vector code where the count is fixed. */
static inline bool are_usable(const struct intake *self, const struct block *in, size_t first,
                              size_t count)
{
    const int64_t *stamps = block_i64(in, self->time_column, first);
    uint64_t outside = 0;
    int unusable = 0, has_value[GROUP] = { 0 };

    for (size_t i = 0; i < count; i++)
        outside |=
            ((uint64_t)stamps[i] + RETIME_MAX_STAMP) | (RETIME_MAX_STAMP - (uint64_t)stamps[i]);
    for (size_t signal = 0; signal < self->values.signals; signal++) {
        const float *values = block_f32(in, self->columns[signal], first);

        for (size_t i = 0; i < count; i++) {
            unusable |= -!(fabsf(values[i]) <= FLT_MAX);
            has_value[i] |= -(values[i] != 0);
        }
    }
    for (size_t i = 0; self->has_gravity && i < count; i++)
        unusable |= ~has_value[i];
    return !(outside >> 63) && !unusable;
}

static void append(struct intake *self, const struct block *in, size_t first, size_t count)
{
    size_t at = series_extend(&self->values, count);

    g_array_append_vals(self->stamps, block_i64(in, self->time_column, first), (guint)count);
    for (size_t signal = 0; signal < self->values.signals; signal++)
        memcpy(series_at(&self->values, signal, at), block_f32(in, self->columns[signal], first),
               count * sizeof(float));
}

size_t intake_add(struct intake *self, const struct block *in, size_t first,
                  struct carried *carried)
{
    size_t limit = MIN(in->rows, first + CHUNK_ROWS), end = first;

    g_array_remove_range(self->stamps, 0, self->stamps->len - (guint)self->values.count);
    while (end + GROUP <= limit && are_usable(self, in, end, GROUP))
        end += GROUP;
    while (end < limit && are_usable(self, in, end, 1))
        end++;
    append(self, in, first, end - first);
    carried_add(carried, in, first, end - first);
    while (end < limit && !are_usable(self, in, end, 1))
        end++;
    return end;
}
