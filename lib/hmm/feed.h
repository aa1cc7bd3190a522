/* Feeds rows to a decoder, and hands on each answer when it is due: once no later row can change
 * it, or after a fixed lag. A row waits for every row within its lag, and never sees a later one.
 */
#pragma once

#include "hmm/decoder.h"

struct hmm_lag {
    enum { HMM_LAG_NONE, HMM_LAG_ROWS, HMM_LAG_TIME } kind;
    int64_t amount; /* rows, or nanoseconds */
};

/* A lag of no time is one of no rows, so it needs no stamps. */
static inline struct hmm_lag hmm_lag_of_time(int64_t duration)
{
    return (struct hmm_lag){ duration > 0 ? HMM_LAG_TIME : HMM_LAG_ROWS, duration };
}

/* Takes the answers for the oldest `count` rows. */
typedef void hmm_receiver(void *context, struct hmm_answers answers, size_t count);

struct hmm_feed;

/* The model must stay as it is while the feed lasts. */
struct hmm_feed *hmm_feed_new(const struct hmm *model, enum hmm_method method, struct hmm_lag lag,
                              hmm_receiver *receive, void *context);
void hmm_feed_free(struct hmm_feed *feed);
DEFINE_OWNED(hmm_feed, hmm_feed_free)

/* Adds [row][emission] observations. Only a lag in time reads `times`. Returns how many rows it
 * took, which is less than `count` only with an error. */
size_t hmm_feed_add(struct hmm_feed *feed, const double *observations, const int64_t *times,
                    size_t count, GError **error);

/* Says that no row before this time is still to come. */
void hmm_feed_tick(struct hmm_feed *feed, int64_t time);

/* Answers for every row so far. The sequence goes on, unless it is restarted. */
void hmm_feed_flush(struct hmm_feed *feed);
void hmm_feed_restart(struct hmm_feed *feed);
