/* The six kinds of frame and their MessagePack form. See ethoduct-frames(5). */
#pragma once

#include "base/packed.h"
#include "stream/block.h"
#include "stream/segment.h"

#define FRAME_FORMAT_VERSION 1
#define FRAME_MAX_BYTES ((size_t)64 << 20)

_Static_assert(G_BYTE_ORDER == G_LITTLE_ENDIAN, "columns are sent as they lie in memory");

enum frame_kind { FRAME_HEADER, FRAME_SEGMENT, FRAME_BLOCK, FRAME_GAP, FRAME_TICK, FRAME_END };

extern const char *const frame_kind_names[];

/* The reasons in use. Other programs may give their own. */
#define GAP_SENSOR_HOLE "sensor hole"
#define GAP_CLOCK_JUMP "clock jump"
#define GAP_NOT_WORN "not worn"
#define GAP_DROPPED "dropped in transit"

struct gap {
    int64_t start, end; /* `end` comes first when the clock jumped back */
    const char *reason;
    int64_t lost_rows; /* where they were counted; else 0 */
};

struct end {
    int64_t rows, blocks;
    const char *stage; /* where the failure began */
    const char *error; /* NULL for success */
};

/* A borrowed view: only the fields of its kind are set. */
struct frame {
    enum frame_kind kind;
    const struct header *header;
    const struct segment *segment;
    const struct block *block;
    int64_t sequence; /* of a block, from 0 */
    struct gap gap;
    int64_t tick;
    struct end end;
};

/* Appends the frame to `out`. */
void frame_encode(const struct frame *frame, GByteArray *out);

/* Owns what decoded frames point to. Start from all zeros. A header lasts until the next header,
 * a segment until the next segment, and the rest until the next frame. */
struct frame_decoder {
    struct header *header;
    struct segment *segment;
    struct block *block;
    char *texts[2];
};

bool frame_decode(struct frame_decoder *decoder, struct bytes bytes, struct frame *frame,
                  GError **error);
void frame_decoder_clear(struct frame_decoder *decoder);

/* A header's schema, columns, attributes and provenance as HEADER_ENTRY_COUNT entries of a map,
 * which is also how a model file records what it was trained on. */
#define HEADER_ENTRY_COUNT 4
void header_pack_entries(msgpack_packer *packer, const struct header *header);
struct header *header_unpack_entries(const msgpack_object *map, GError **error);
