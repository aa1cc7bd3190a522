/* Plays a source's rows in real time. */
#pragma once

#include "stage/stage.h"

/* Start from all zeros, and again wherever the stream's clock starts afresh. */
struct pace {
    bool started;
    int64_t first_time, first_moment;
};

/* Sends the waiting rows and sleeps until `time` is due, or the stage is stopped. */
void pace_wait(struct stage *stage, struct pace *pace, int64_t time);
