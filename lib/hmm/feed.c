#include "hmm/feed.h"

/* Without a lag, windows are offered for release about this often, in seconds of the stream. */
static const double RELEASE_EVERY = 60;

struct hmm_feed {
    struct hmm_decoder *decoder;
    size_t width;
    struct hmm_lag lag;
    GArray *times; /* of the rows that wait out a lag in time */
    hmm_receiver *receive;
    void *context;
};

struct hmm_feed *hmm_feed_new(const struct hmm *model, enum hmm_method method, struct hmm_lag lag,
                              hmm_receiver *receive, void *context)
{
    struct hmm_feed *feed = g_new(struct hmm_feed, 1);
    double batch = model->hop > 0 ? CLAMP(RELEASE_EVERY / model->hop, 32, HMM_BATCH) : HMM_BATCH;

    *feed = (struct hmm_feed){
        .decoder = hmm_decoder_new(model, method, (size_t)batch),
        .width = model->emission_count,
        .lag = lag,
        .times = g_array_new(FALSE, FALSE, sizeof(int64_t)),
        .receive = receive,
        .context = context,
    };
    return feed;
}

void hmm_feed_free(struct hmm_feed *feed)
{
    if (!feed)
        return;
    hmm_decoder_free(feed->decoder);
    g_array_unref(feed->times);
    g_free(feed);
}

static void release(struct hmm_feed *feed, size_t count)
{
    if (count == 0)
        return;
    if (feed->lag.kind == HMM_LAG_TIME)
        g_array_remove_range(feed->times, 0, (guint)count);
    feed->receive(feed->context, hmm_decoder_take(feed->decoder, count, NULL), count);
}

/* Releases the rows that are at least `age` old at the time `now`. */
static void release_aged(struct hmm_feed *feed, int64_t now, int64_t age)
{
    size_t count = 0;

    while (now >= INT64_MIN + age && count < feed->times->len &&
           g_array_index(feed->times, int64_t, count) <= now - age)
        count++;
    release(feed, count);
}

void hmm_feed_tick(struct hmm_feed *feed, int64_t time)
{
    release_aged(feed, time, feed->lag.amount + 1);
}

size_t hmm_feed_add(struct hmm_feed *feed, const double *observations, const int64_t *times,
                    size_t count, GError **error)
{
    struct hmm_decoder *decoder = feed->decoder;
    struct hmm_lag lag = feed->lag;

    for (size_t row = 0, piece; row < count; row += piece) {
        piece = lag.kind == HMM_LAG_NONE ? MIN(count - row, hmm_decoder_room(decoder)) : 1;
        if (lag.kind == HMM_LAG_TIME)
            hmm_feed_tick(feed, times[row]);

        size_t before = hmm_decoder_held(decoder);

        if (!hmm_decoder_push(decoder, observations + row * feed->width, piece, error))
            return row + hmm_decoder_held(decoder) - before;
        if (lag.kind == HMM_LAG_TIME) {
            g_array_append_val(feed->times, times[row]);
            release_aged(feed, times[row], lag.amount);
        } else if (lag.kind == HMM_LAG_ROWS && before >= (size_t)lag.amount) {
            release(feed, 1);
        }
        release(feed, hmm_decoder_settle(decoder));
    }
    return count;
}

void hmm_feed_flush(struct hmm_feed *feed)
{
    release(feed, hmm_decoder_held(feed->decoder));
}

void hmm_feed_restart(struct hmm_feed *feed)
{
    hmm_feed_flush(feed);
    hmm_decoder_restart(feed->decoder);
}
