#include "stream/frame.h"

#include <inttypes.h>
#include <math.h>

/* Every `error` below is the decoder's own, so it is never NULL and holds the first fault. */

static char *required_text(const msgpack_object *map, const char *key, GError **error)
{
    return unpack_text(packed_entry(map, key, MSGPACK_OBJECT_STR, error), key, error);
}

/* An absent entry is the first choice. */
static int unpack_choice(const msgpack_object *map, const char *key, const char *const *choices,
                         GError **error)
{
    g_autofree char *text = packed_text(map, key, error);

    for (int i = 0; choices[i]; i++)
        if (!text || strcmp(text, choices[i]) == 0)
            return i;

    g_autofree char *excerpt = error_excerpt(text, text ? strlen(text) : 0);

    fail(error, "'%s' is not a known %s", excerpt, key);
    return 0;
}

static void unpack_shape(const msgpack_object *map, size_t *shape, GError **error)
{
    if (!packed_has(map, "shape"))
        return;

    msgpack_object_array sizes = packed_entry(map, "shape", MSGPACK_OBJECT_ARRAY, error)->via.array;

    for (uint32_t i = 0; i < sizes.size; i++) {
        if (i == COLUMN_MAX_RANK || sizes.ptr[i].type != MSGPACK_OBJECT_POSITIVE_INTEGER ||
            sizes.ptr[i].via.u64 == 0) {
            fail(error, "a shape is at most %d positive sizes", COLUMN_MAX_RANK);
            return;
        }
        shape[i] = sizes.ptr[i].via.u64;
    }
}

static void unpack_column(const msgpack_object *map, struct header *header, GError **error)
{
    g_autofree char *name = required_text(map, "name", error);
    g_autofree char *unit = packed_text(map, "unit", error);
    g_auto(GStrv) names = packed_texts(map, "names", error);
    struct column column = { .name = name, .unit = unit, .names = names };

    packed_entry(map, "type", MSGPACK_OBJECT_STR, error);
    column.type = unpack_choice(map, "type", column_type_names, error);
    column.role = unpack_choice(map, "role", column_role_names, error);
    unpack_shape(map, column.shape, error);
    header_add(header, column);
}

struct header *header_unpack_entries(const msgpack_object *map, GError **error)
{
    g_autoptr(GError) fault = NULL;
    g_autofree char *schema = required_text(map, "schema", &fault);
    OWNED(header) header = header_new(schema);
    msgpack_object_array list =
        packed_entry(map, "columns", MSGPACK_OBJECT_ARRAY, &fault)->via.array;

    for (uint32_t i = 0; i < list.size && i <= HEADER_MAX_COLUMNS && !fault; i++)
        unpack_column(&list.ptr[i], header, &fault);
    g_tree_unref(header->attributes);
    header->attributes = packed_attributes(map, "attributes", &fault);
    if (packed_has(map, "provenance")) {
        list = packed_entry(map, "provenance", MSGPACK_OBJECT_ARRAY, &fault)->via.array;
        for (uint32_t i = 0; i < list.size && !fault; i++)
            g_ptr_array_add(header->provenance,
                            unpack_attributes(&list.ptr[i], "provenance", &fault));
    }
    if (!fault && header_check(header, &fault))
        return g_steal_pointer(&header);
    fail(error, "%s", fault->message);
    return NULL;
}

static void decode_header(struct frame_decoder *decoder, const msgpack_object *map, GError **error)
{
    int64_t version = packed_integer(map, "version", error);

    if (version != FRAME_FORMAT_VERSION)
        fail(error, "it has format version %" PRId64 " and this release reads %d; upgrade ethoduct",
             version, FRAME_FORMAT_VERSION);
    g_clear_pointer(&decoder->block, block_free);
    header_free(decoder->header);
    decoder->header = *error ? NULL : header_unpack_entries(map, error);
    if (decoder->header)
        decoder->block = block_new(decoder->header);
}

static struct segment *decode_segment(const msgpack_object *map, GError **error)
{
    struct segment *segment = g_new0(struct segment, 1);

    segment->subject = packed_text(map, "subject", error);
    segment->visit = packed_text(map, "visit", error);
    segment->source = packed_text(map, "source", error);
    segment->zone = packed_text(map, "zone", error);
    segment->clock = unpack_choice(map, "clock", clock_kind_names, error);
    segment->rate = packed_has(map, "rate") ? packed_real(map, "rate", error) : 0;
    segment->attributes = packed_attributes(map, "attributes", error);
    segment->live = packed_has(map, "live") &&
                    packed_entry(map, "live", MSGPACK_OBJECT_BOOLEAN, error)->via.boolean;
    if (!isfinite(segment->rate) || segment->rate < 0)
        fail(error, "the rate is not a positive number");
    return segment;
}

static bool decode_cells(struct block *block, size_t index, const msgpack_object *cells,
                         GError **error)
{
    struct block_column *column = &block->columns[index];
    const char *name = block->header->columns[index].name;

    if (column->texts) {
        msgpack_object_array texts =
            packed_entry(cells, "values", MSGPACK_OBJECT_ARRAY, error)->via.array;

        for (uint32_t i = 0; i < texts.size; i++)
            g_ptr_array_add(column->texts, unpack_text(&texts.ptr[i], name, error));
        cells = packed_entry(cells, "index", MSGPACK_OBJECT_BIN, error);
    }
    if (cells->type != MSGPACK_OBJECT_BIN || cells->via.bin.size != block->rows * column->row_bytes)
        return fail(error, "column '%s' does not hold %zu rows", name, block->rows);
    if (block->rows > 0)
        memcpy(column->values, cells->via.bin.ptr, cells->via.bin.size);
    for (size_t row = 0; column->texts && row < block->rows; row++)
        if (*(const int32_t *)block_at(block, index, row) >= (int32_t)column->texts->len)
            return fail(error, "column '%s' has an index past its values", name);
    return true;
}

static bool decode_block(struct block *block, const msgpack_object *map, size_t frame_size,
                         GError **error)
{
    int64_t rows = packed_integer(map, "rows", error);
    msgpack_object_array columns =
        packed_entry(map, "columns", MSGPACK_OBJECT_ARRAY, error)->via.array;

    if (!block)
        return fail(error, "a block comes before any header");
    if (columns.size != block->header->count)
        return fail(error, "a block has %u columns and the header %zu", columns.size,
                    block->header->count);
    if (rows < 0 || (size_t)rows > frame_size / header_row_bytes(block->header))
        return fail(error, "a block is too short for its %" PRId64 " rows", rows);
    block_refill(block, (size_t)rows);
    for (size_t i = 0; i < columns.size; i++)
        if (!decode_cells(block, i, &columns.ptr[i], error))
            return false;
    return true;
}

static struct gap decode_gap(char **texts, const msgpack_object *map, GError **error)
{
    struct gap gap = { .reason = texts[0] = required_text(map, "reason", error) };

    gap.start = packed_integer(map, "start", error);
    gap.end = packed_integer(map, "end", error);
    gap.lost_rows = packed_has(map, "lost_rows") ? packed_integer(map, "lost_rows", error) : 0;
    return gap;
}

static struct end decode_end(char **texts, const msgpack_object *map, GError **error)
{
    struct end end = { 0 };

    if (packed_entry(map, "ok", MSGPACK_OBJECT_BOOLEAN, error)->via.boolean) {
        end.rows = packed_integer(map, "rows", error);
        end.blocks = packed_has(map, "blocks") ? packed_integer(map, "blocks", error) : -1;
        return end;
    }
    texts[0] = packed_text(map, "stage", error);
    texts[1] = packed_text(map, "error", error);
    end.stage = texts[0] ? texts[0] : "an earlier stage";
    end.error = texts[1] ? texts[1] : "no reason given";
    return end;
}

static void decode_body(struct frame_decoder *decoder, const msgpack_object *map, size_t size,
                        struct frame *frame, GError **error)
{
    switch (frame->kind) {
    case FRAME_HEADER:
        decode_header(decoder, map, error);
        frame->header = decoder->header;
        break;
    case FRAME_SEGMENT:
        segment_free(decoder->segment);
        frame->segment = decoder->segment = decode_segment(map, error);
        break;
    case FRAME_BLOCK:
        frame->sequence = packed_integer(map, "seq", error);
        decode_block(decoder->block, map, size, error);
        frame->block = decoder->block;
        break;
    case FRAME_GAP:
        frame->gap = decode_gap(decoder->texts, map, error);
        break;
    case FRAME_TICK:
        frame->tick = packed_integer(map, "t", error);
        break;
    case FRAME_END:
        frame->end = decode_end(decoder->texts, map, error);
        break;
    }
}

static void clear_texts(struct frame_decoder *decoder)
{
    for (size_t i = 0; i < G_N_ELEMENTS(decoder->texts); i++)
        g_clear_pointer(&decoder->texts[i], g_free);
}

bool frame_decode(struct frame_decoder *decoder, struct bytes bytes, struct frame *frame,
                  GError **error)
{
    g_autoptr(GError) fault = NULL;
    g_auto(msgpack_unpacked) unpacked = { 0 };

    clear_texts(decoder);
    if (!packed_unpack(bytes, &unpacked, error))
        return false;
    packed_entry(&unpacked.data, "frame", MSGPACK_OBJECT_STR, &fault);
    *frame =
        (struct frame){ .kind = unpack_choice(&unpacked.data, "frame", frame_kind_names, &fault) };
    if (!fault)
        decode_body(decoder, &unpacked.data, bytes.size, frame, &fault);
    return !fault || fail(error, "%s", fault->message);
}

void frame_decoder_clear(struct frame_decoder *decoder)
{
    clear_texts(decoder);
    g_clear_pointer(&decoder->block, block_free);
    g_clear_pointer(&decoder->header, header_free);
    g_clear_pointer(&decoder->segment, segment_free);
}
