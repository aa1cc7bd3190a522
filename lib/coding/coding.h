/* A human coder's intervals, from any of the files that coding tools write. */
#pragma once

#include "text/input.h"
#include "text/stamp.h"

#define CODING_MAX_BYTES (256 << 20)

/* Where a file has spans with this label, only the time within them was coded. */
#define CODED_SPAN_LABEL "good data"

enum coded_form {
    CODED_SECONDS, /* a plain count: from the media's start, or on the recording's own clock */
    CODED_UNIX,
    CODED_DATE,      /* a wall time, with an offset or without */
    CODED_DAY_TIME,  /* 10:49:36: a time of day, or the time elapsed */
    CODED_TWO_PARTS, /* 10:49: a time of day, or minutes and seconds elapsed */
};

struct coded_time {
    int64_t value, offset;
    enum coded_form form;
    bool has_offset;
};

struct coded_interval {
    struct coded_time start, end;
    const char *label;
    const char *subject, *visit; /* whose it is; NULL for anyone's */
    const char *tier;            /* an ELAN tier, or a BORIS subject; or NULL */
};

struct coding {
    char *name;
    GArray *intervals;
    GHashTable *spellings;
    GStringChunk *texts;
};

struct coding_options {
    char **tiers; /* NULL where the file has only one */
    int date_order;
};

struct coding *coding_read(const char *path, const struct coding_options *options, GError **error);
void coding_free(struct coding *coding);
DEFINE_OWNED(coding, coding_free)

/* ---- For the readers of each format ---- */

/* Copies the interval's texts. */
bool coding_add(struct coding *coding, struct coded_interval interval, GError **error);

struct coded_time coded_seconds(int64_t nanoseconds);
struct coded_time coded_stamp(const struct stamp *stamp);

bool coding_read_table(struct coding *coding, struct text_input *input, enum date_order order,
                       GError **error);
bool coding_read_xml(struct coding *coding, struct text_input *input, GError **error);
