#include "signal/series.h"

#include <glib.h>
#include <string.h>

enum { FIRST_STRIDE = 272 };

struct series series_new(size_t signals)
{
    float *storage = g_new(float, (signals * FIRST_STRIDE));

    return (struct series){ signals, 0, FIRST_STRIDE, storage, storage };
}

void series_clear(struct series *series)
{
    g_free(series->storage);
    *series = (struct series){ 0 };
}

/* Leaves a quarter spare, so that the cost of moving is constant for each sample. */
static void make_room(struct series *series, size_t needed)
{
    size_t stride = needed + needed / 4 > series->stride ? needed + needed / 2 : series->stride;
    float *storage =
        stride == series->stride ? series->storage : g_new(float, (series->signals * stride));

    for (size_t signal = 0; signal < series->signals; signal++)
        memmove(storage + signal * stride, series_at(series, signal, 0),
                series->count * sizeof(float));
    if (storage != series->storage)
        g_free(series->storage);
    series->values = series->storage = storage;
    series->stride = stride;
}

size_t series_extend(struct series *series, size_t count)
{
    if ((size_t)(series->values - series->storage) + series->count + count > series->stride)
        make_room(series, series->count + count);
    series->count += count;
    return series->count - count;
}

void series_append(struct series *series, const struct series *from, size_t first, size_t count)
{
    size_t at = series_extend(series, count);

    for (size_t signal = 0; signal < series->signals; signal++)
        memcpy(series_at(series, signal, at), series_at(from, signal, first),
               count * sizeof(float));
}

void series_drop(struct series *series, size_t count)
{
    series->values += count;
    series->count -= count;
}
