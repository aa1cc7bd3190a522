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

/* Add `offset` to the writer's clock to get the reader's, to within `error`. */
struct clock_offset {
    int64_t offset, error;
};

struct inlet {
    /* Waits up to timeout_ms (-1: for ever) for one frame, valid until the next call. */
    enum arrival (*receive)(struct inlet *inlet, int timeout_ms, struct bytes *frame,
                            GError **error);
    struct clock_offset (*measure_offset)(struct inlet *inlet); /* optional */
    void (*close)(struct inlet *inlet);
    int descriptor; /* after ARRIVAL_PENDING, readable when it is worth asking again */
};

struct outlet {
    bool (*send)(struct outlet *outlet, struct bytes frame, GError **error);

    /* Tells the reader that nothing more will come, without waiting. */
    void (*shut)(struct outlet *outlet);

    /* Optional: then waits until the reader has taken everything. */
    bool (*finish)(struct outlet *outlet, bool failed, GError **error);
    void (*close)(struct outlet *outlet);
};

/* Frames back to back on a pipe or in a file. The descriptor stays open, unless shut. */
struct inlet *pipe_inlet_open(int descriptor);
struct outlet *pipe_outlet_open(int descriptor);

/* Takes over the outlets and sends each frame to all; its `finish` also shuts them. It goes on
 * while any is read. After one has failed, the others can still be sent the end. */
struct outlet *fanout_open(struct outlet *const *outlets, size_t count);
