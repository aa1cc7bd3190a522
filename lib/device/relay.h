/* Sends captures, one after another, as a source's stream. */
#pragma once

#include "device/capture.h"
#include "stage/stage.h"

/* Sends the header if it is the first capture, then a segment for each run of one subject and
 * visit. `names` has the source, and the subject and visit where the rows name none. */
bool relay_capture(struct stage *stage, struct capture *capture, struct segment names,
                   GError **error);

/* The same, a sample at a time. */
struct relay {
    struct stage *stage;
    struct segment names;
    struct segment *current;
};

bool relay_open(struct relay *relay, struct stage *stage, const struct capture *capture,
                struct segment names, GError **error);
void relay_sample(struct relay *relay, const struct sample *sample);

/* The next sample, if any, starts a segment. Call it at the end too. */
void relay_break(struct relay *relay);
