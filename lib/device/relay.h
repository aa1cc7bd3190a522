/* Sends captures, one after another, as a source's stream. */
#pragma once

#include "device/capture.h"
#include "stage/stage.h"

/* Sends the header if it is the first capture, then a segment for each run of one subject and
 * visit. `names` has the source, and the subject and visit where the rows name none. */
bool relay_capture(struct stage *stage, struct capture *capture, struct segment names,
                   GError **error);
