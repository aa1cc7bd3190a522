#include "live/feed.h"

#include <inttypes.h>

#include "stream/acceleration.h"
#include "text/duration.h"

#define TICK_PERIOD (500 * MILLISECOND)
#define MOST_LEARNT_LATENESS (2 * MINUTE)

enum { FREE_COMPLAINTS = 20 };

const struct option_spec feed_options[] = {
    { .name = "lateness",
      .type = OPTION_DURATION,
      .offset = offsetof(struct feed, lateness),
      .fallback = "5s",
      .min = 0,
      .max = 3600,
      .unrecorded = true,
      .help = "how long to wait for data that is late" },
    { 0 },
};

static int64_t now(void)
{
    return g_get_monotonic_time() * 1000;
}

void feed_sample(struct feed *feed, const struct sample *sample)
{
    if (feed->relay.current && feed->promised_time > MAX(feed->last_time, sample->time)) {
        relay_break(&feed->relay);
        /* A sender of long batches must not get a segment for each. */
        feed->lateness =
            MAX(feed->lateness, MIN(2 * (now() - feed->heard_moment), MOST_LEARNT_LATENESS));
    }
    relay_sample(&feed->relay, sample);
    feed->last_time = feed->promised_time = sample->time;
    feed->heard = true;
}

/* Ticks follow the sender's clock from its last sample, since ours may be set differently. */
void feed_idle(struct feed *feed)
{
    int64_t moment = now();

    if (feed->heard)
        feed->heard_moment = feed->tick_moment = moment;
    feed->heard = false;
    if (feed->heard_moment && moment - feed->tick_moment >= TICK_PERIOD) {
        int64_t overdue = MAX(moment - feed->heard_moment - feed->lateness, 0);

        feed->promised_time = MIN(feed->last_time, INT64_MAX - overdue) + overdue;
        feed->tick_moment = moment;
        stage_emit_tick(feed->relay.stage, feed->promised_time);
    }
    stage_flush(feed->relay.stage);
}

bool feed_capture(struct feed *feed, struct capture *capture, struct segment names, GError **error)
{
    struct stage *stage = feed->relay.stage;
    struct sample sample;

    stage_set_live(stage);
    if (!relay_open(&feed->relay, stage, capture, names, error))
        return false;
    while (stage_running(stage) && capture_next(capture, &sample, error))
        feed_sample(feed, &sample);
    relay_break(&feed->relay);
    return !*error;
}

void feed_complain(struct feed *feed, const char *format, ...)
{
    va_list arguments;

    if (++feed->complaints > FREE_COMPLAINTS && now() - feed->complaint_moment < MINUTE)
        return;
    va_start(arguments, format);

    g_autofree char *text = g_strdup_vprintf(format, arguments);

    va_end(arguments);
    feed->complaint_moment = now();
    if (feed->complaints < FREE_COMPLAINTS)
        stage_note(feed->relay.stage, "%s", text);
    else
        stage_note(feed->relay.stage, "%s (fault %" PRId64 "; at most one a minute is shown)", text,
                   feed->complaints);
}

bool feed_end(struct feed *feed, GError **error)
{
    struct stage *stage = feed->relay.stage;

    relay_break(&feed->relay);
    return stage_output(stage) || stage_begin(stage, acceleration_header_new(true), error);
}
