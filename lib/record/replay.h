/* The work of rec-src(1): sends what a playback reads, within a range of time and at a pace. */
#pragma once

#include "record/moment.h"
#include "stage/stage.h"

struct replay_settings {
    char **paths;
    struct moment from, to;
    bool realtime, salvage;
};

bool replay_recordings(struct stage *stage, const struct replay_settings *settings, GError **error);
