/* A coding laid on one recording's clock, as stretches of one label each. */
#pragma once

#include "coding/coding.h"
#include "stream/segment.h"

struct placement_options {
    int64_t offset;
    const char *origin;     /* what the coding's 0 is: "first", a date and time, or NULL for 0 */
    const char *zone;       /* of its dates, where the recording's is not right */
    const char *unlabelled; /* the label between intervals; empty for missing */
    bool partial;           /* unless it says otherwise, the coding ends with its outer intervals */
};

struct placement;

/* `first_time` is the recording's first row's. The placement borrows from the coding. */
struct placement *placement_new(const struct coding *coding, const struct segment *segment,
                                int64_t first_time, const struct placement_options *options,
                                GError **error);
void placement_free(struct placement *self);

/* The label at `start`, or the one that covers most of the time up to `end`; NULL if not coded. */
const char *placement_label(struct placement *self, int64_t start, int64_t end);

/* How many of the coder's episodes have begun from the first row up to this time. */
int64_t placement_episodes(struct placement *self, int64_t time);

/* Fails, naming both clocks, if no interval touches the recording's span. */
bool placement_check(const struct placement *self, int64_t first, int64_t last, GError **error);
