#include "stream/frame.h"

const char *const frame_kind_names[] = { "header", "segment", "block", "gap", "tick", "end", NULL };

static void pack_column(msgpack_packer *packer, const struct column *column)
{
    size_t rank = column_rank(column);

    msgpack_pack_map(packer, 3U + (column->unit != NULL) + (rank > 0) + (column->names != NULL));
    pack_text_entry(packer, "name", column->name);
    pack_text_entry(packer, "type", column_type_names[column->type]);
    pack_text_entry(packer, "role", column_role_names[column->role]);
    if (column->unit)
        pack_text_entry(packer, "unit", column->unit);
    if (rank > 0) {
        pack_text(packer, "shape");
        msgpack_pack_array(packer, rank);
        for (size_t i = 0; i < rank; i++)
            msgpack_pack_uint64(packer, column->shape[i]);
    }
    if (column->names) {
        pack_text(packer, "names");
        pack_texts(packer, column->names, g_strv_length(column->names));
    }
}

void header_pack_entries(msgpack_packer *packer, const struct header *header)
{
    pack_text_entry(packer, "schema", header->schema);
    pack_text(packer, "columns");
    msgpack_pack_array(packer, header->count);
    for (size_t i = 0; i < header->count; i++)
        pack_column(packer, &header->columns[i]);
    pack_text(packer, "attributes");
    pack_attributes(packer, header->attributes);
    pack_text(packer, "provenance");
    msgpack_pack_array(packer, header->provenance->len);
    for (guint i = 0; i < header->provenance->len; i++)
        pack_attributes(packer, header->provenance->pdata[i]);
}

static void pack_segment(msgpack_packer *packer, const struct segment *segment)
{
    pack_text_entry(packer, "subject", segment->subject);
    pack_text_entry(packer, "visit", segment->visit);
    pack_text_entry(packer, "source", segment->source);
    pack_text_entry(packer, "clock", clock_kind_names[segment->clock]);
    pack_text_entry(packer, "zone", segment->zone);
    pack_text(packer, "rate");
    if (segment->rate > 0)
        msgpack_pack_double(packer, segment->rate);
    else
        msgpack_pack_nil(packer);
    pack_text(packer, "attributes");
    pack_attributes(packer, segment->attributes);
    pack_text(packer, "live");
    (segment->live ? msgpack_pack_true : msgpack_pack_false)(packer);
}

static void pack_block(msgpack_packer *packer, const struct block *block, int64_t sequence)
{
    pack_integer_entry(packer, "seq", sequence);
    pack_integer_entry(packer, "rows", (int64_t)block->rows);
    pack_text(packer, "columns");
    msgpack_pack_array(packer, block->header->count);
    for (size_t i = 0; i < block->header->count; i++) {
        const struct block_column *column = &block->columns[i];

        if (column->texts) {
            msgpack_pack_map(packer, 2);
            pack_text(packer, "values");
            pack_texts(packer, (char **)column->texts->pdata, column->texts->len);
            pack_text(packer, "index");
        }
        msgpack_pack_bin_with_body(packer, column->values, block->rows * column->row_bytes);
    }
}

void frame_encode(const struct frame *frame, GByteArray *out)
{
    static const size_t entry_counts[] = {
        [FRAME_HEADER] = 1 + HEADER_ENTRY_COUNT,
        [FRAME_SEGMENT] = 8,
        [FRAME_BLOCK] = 3,
        [FRAME_GAP] = 4,
        [FRAME_TICK] = 1,
        [FRAME_END] = 5,
    };
    size_t start = out->len;
    msgpack_packer packer = packed_open(out, 1 + entry_counts[frame->kind]);

    pack_text_entry(&packer, "frame", frame_kind_names[frame->kind]);
    switch (frame->kind) {
    case FRAME_HEADER:
        pack_integer_entry(&packer, "version", FRAME_FORMAT_VERSION);
        header_pack_entries(&packer, frame->header);
        break;
    case FRAME_SEGMENT:
        pack_segment(&packer, frame->segment);
        break;
    case FRAME_BLOCK:
        pack_block(&packer, frame->block, frame->sequence);
        break;
    case FRAME_GAP:
        pack_integer_entry(&packer, "start", frame->gap.start);
        pack_integer_entry(&packer, "end", frame->gap.end);
        pack_text_entry(&packer, "reason", frame->gap.reason);
        pack_integer_entry(&packer, "lost_rows", frame->gap.lost_rows);
        break;
    case FRAME_TICK:
        pack_integer_entry(&packer, "t", frame->tick);
        break;
    case FRAME_END:
        pack_text(&packer, "ok");
        (frame->end.error ? msgpack_pack_false : msgpack_pack_true)(&packer);
        pack_integer_entry(&packer, "rows", frame->end.rows);
        pack_integer_entry(&packer, "blocks", frame->end.blocks);
        pack_text_entry(&packer, "stage", frame->end.stage);
        pack_text_entry(&packer, "error", frame->end.error);
        break;
    }
    packed_seal(out, start);
}
