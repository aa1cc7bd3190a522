/* One recording within a stream: whose it is, and what its times mean. */
#pragma once

#include <stdint.h>

#include "base/attributes.h"
#include "base/owned.h"

enum clock_kind {
    CLOCK_KIND_RELATIVE, /* from an arbitrary start */
    CLOCK_KIND_UNIX,     /* since 1970, UTC; a zone, if any, is where it was recorded */
    CLOCK_KIND_LOCAL,    /* with a zone, converted to Unix time; without, a wall time (zone.h) */
};

extern const char *const clock_kind_names[];

struct segment {
    const char *subject; /* any of these may be NULL */
    const char *visit;
    const char *source;
    const char *zone;
    enum clock_kind clock;
    double rate; /* nominal samples a second at the source; 0 if unknown */
    GTree *attributes;
    bool live; /* rows come as they happen; no result may depend on this but a timeout's */
};

/* Attributes, in seconds, that a link between machines adds. See ethoduct-links(7). */
#define SEGMENT_CLOCK_OFFSET "clock_offset"
#define SEGMENT_CLOCK_OFFSET_ERROR "clock_offset_error"

/* The copy owns its texts and always has attributes. */
struct segment *segment_copy(const struct segment *segment);
void segment_free(struct segment *segment);
DEFINE_OWNED(segment, segment_free)

/* What a clock on the wall showed at `time`; UTC where the zone is unknown. */
int64_t segment_wall_time(const struct segment *segment, int64_t time);

/* "2024-01-25 10:48:34.425" on the wall, or "1:02:03.500" on a relative clock. */
char *segment_format_time(const struct segment *segment, int64_t time);

/* "Unix time", "local time in Europe/Paris" and so on, for messages. */
char *segment_describe_clock(const struct segment *segment);
