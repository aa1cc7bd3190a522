/* The files of a recording and the records in them. See ethoduct-recording(5). */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

#define RECORDING_VERSION 1

enum record_kind {
    RECORD_HEADER = 'H',
    RECORD_SEGMENT = 'S',
    RECORD_DATA = 'D', /* a block, a gap or a tick */
    RECORD_END = 'E',
    RECORD_CONTINUED = 'C', /* closes a part; its times are those of the whole part */
    RECORD_FINISHED = 'F',  /* the same, for the last part of a run that succeeded */
};

/* Where in a run a record stands, which lets a reader count what it has missed. */
struct record_place {
    uint64_t run;     /* the number of the run's first part */
    uint64_t segment; /* from 1 */
    uint64_t data;    /* data records before this one */
    uint64_t rows;    /* rows before this one */
};

struct record {
    uint8_t mark[4];
    uint16_t version, kind;
    struct record_place place;
    int64_t first, last; /* first > last where there is no time */
    uint32_t rows, size, frame_crc;
    uint32_t crc; /* of all the above */
};

_Static_assert(sizeof(struct record) == 72, "a record is stored as it lies in memory");

/* Appends the record, with its other fields filled in, and the frame to `out`. */
void record_encode(struct record record, struct bytes frame, GByteArray *out);

/* FILE, FILE.part000002 and so on. */
char *part_path(const char *recording, uint64_t number);

/* The recording that a path names, and the part: 1 for the recording's own name. */
char *part_split(const char *path, uint64_t *number);

/* The numbers (uint64_t) of the parts that exist, in order. */
GArray *part_list(const char *recording);

struct part {
    char *path;
    int descriptor;
    int64_t size;
};

struct part *part_open(const char *path, GError **error);
void part_close(struct part *part);
DEFINE_OWNED(part, part_close)

/* Whether a sound record starts exactly here. */
bool part_read_record(const struct part *part, int64_t offset, struct record *record);

/* Moves the offset on to the next sound record, if there is one. */
bool part_find_record(const struct part *part, int64_t *offset, struct record *record);

/* The frame of the record at the offset, if it is sound. */
bool part_read_frame(const struct part *part, int64_t offset, const struct record *record,
                     GByteArray *frame);
