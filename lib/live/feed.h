/* What live sources have in common: samples go out as they come, ticks go out in
 * silence, and bad input is noted without stopping the rig. */
#pragma once

#include "device/relay.h"

struct feed {
    struct relay relay;
    int64_t lateness; /* how long after it was taken a sample may arrive */

    int64_t last_time, promised_time; /* of the last sample, and of the last tick */
    int64_t heard_moment, tick_moment;
    bool heard;
    int64_t complaints, complaint_moment;
};

/* --lateness, as an option group. */
extern const struct option_spec feed_options[];

/* A sample from before a tick that has gone out starts a new segment. */
void feed_sample(struct feed *feed, const struct sample *sample);

/* Before each wait: sends the waiting rows, and a tick if one is due. */
void feed_idle(struct feed *feed);

/* Sends a whole capture as a live one; otherwise like relay_capture. */
bool feed_capture(struct feed *feed, struct capture *capture, struct segment names, GError **error);

/* A note on standard error, unless there have been many of late. */
void feed_complain(struct feed *feed, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Gives a stream that never had a sample its header, so that it can end in success. */
bool feed_end(struct feed *feed, GError **error);
