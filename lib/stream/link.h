/* The two ends of whatever carries encoded frames. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum arrival {
    ARRIVED,
    ARRIVAL_PENDING, /* the time ran out, or a signal came */
    ARRIVAL_CLOSED,  /* nothing more will come */
    ARRIVAL_FAILED,
};

struct inlet {
    /* Waits up to timeout_ms (-1: for ever) for one frame, valid until the next call. */
    enum arrival (*receive)(struct inlet *inlet, int timeout_ms, struct bytes *frame,
                            GError **error);
    void (*close)(struct inlet *inlet);
};

struct outlet {
    bool (*send)(struct outlet *outlet, struct bytes frame, GError **error);
    void (*close)(struct outlet *outlet);
};

/* Frames back to back on a pipe or in a file. The descriptor stays open. */
struct inlet *pipe_inlet_open(int descriptor);
struct outlet *pipe_outlet_open(int descriptor);
