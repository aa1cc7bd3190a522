#include "base/packed.h"

#include <libdeflate.h>

static int append(void *out, const char *data, size_t size)
{
    g_byte_array_append(out, (const guint8 *)data, (guint)size);
    return 0;
}

msgpack_packer packed_open(GByteArray *out, size_t count)
{
    msgpack_packer packer = { .data = out, .callback = append };

    msgpack_pack_map(&packer, count + 1);
    return packer;
}

void packed_seal(GByteArray *out, size_t start)
{
    msgpack_packer packer = { .data = out, .callback = append };
    uint32_t crc = GUINT32_TO_LE(libdeflate_crc32(0, out->data + start, out->len - start));

    pack_text(&packer, "crc");
    msgpack_pack_bin_with_body(&packer, &crc, sizeof crc);
}

void pack_text(msgpack_packer *packer, const char *text)
{
    if (!text) {
        msgpack_pack_nil(packer);
        return;
    }

    /* File names and arguments may hold any bytes, but a MessagePack string is UTF-8. */
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    const char *valid = mended ? mended : text;

    msgpack_pack_str_with_body(packer, valid, strlen(valid));
}

void pack_texts(msgpack_packer *packer, char *const *texts, size_t count)
{
    msgpack_pack_array(packer, count);
    for (size_t i = 0; i < count; i++)
        pack_text(packer, texts[i]);
}

void pack_attributes(msgpack_packer *packer, GTree *attributes)
{
    msgpack_pack_map(packer, attributes ? (size_t)g_tree_nnodes(attributes) : 0);
    for (GTreeNode *node = attributes ? g_tree_node_first(attributes) : NULL; node;
         node = g_tree_node_next(node))
        pack_text_entry(packer, g_tree_node_key(node), g_tree_node_value(node));
}

void pack_text_entry(msgpack_packer *packer, const char *key, const char *text)
{
    pack_text(packer, key);
    pack_text(packer, text);
}

void pack_integer_entry(msgpack_packer *packer, const char *key, int64_t value)
{
    pack_text(packer, key);
    msgpack_pack_int64(packer, value);
}
