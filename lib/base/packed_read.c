#include "base/packed.h"

#include <libdeflate.h>

#include "base/attributes.h"

static const msgpack_object *find(const msgpack_object *map, const char *key)
{
    size_t length = strlen(key);

    for (uint32_t i = 0; map->type == MSGPACK_OBJECT_MAP && i < map->via.map.size; i++) {
        const msgpack_object_kv *entry = &map->via.map.ptr[i];

        if (entry->key.type == MSGPACK_OBJECT_STR && entry->key.via.str.size == length &&
            memcmp(entry->key.via.str.ptr, key, length) == 0)
            return entry->val.type == MSGPACK_OBJECT_NIL ? NULL : &entry->val;
    }
    return NULL;
}

static bool checksum_holds(struct bytes bytes)
{
    static const uint8_t entry_start[] = { 0xa3, 'c', 'r', 'c', 0xc4, 4 };
    uint32_t stored;

    if (bytes.size < sizeof entry_start + sizeof stored)
        return false;

    size_t covered = bytes.size - sizeof entry_start - sizeof stored;

    memcpy(&stored, bytes.data + bytes.size - sizeof stored, sizeof stored);
    return memcmp(bytes.data + covered, entry_start, sizeof entry_start) == 0 &&
           GUINT32_FROM_LE(stored) == libdeflate_crc32(0, bytes.data, covered);
}

bool packed_unpack(struct bytes bytes, msgpack_unpacked *result, GError **error)
{
    struct packed_scan scan = { 0 };
    size_t used = 0;

    if (packed_scan(&scan, bytes, SIZE_MAX / 2, error) != PACKED_WHOLE)
        return fail(error, "it is cut short");
    if (scan.size != bytes.size)
        return fail(error, "stray bytes follow it");
    if (msgpack_unpack_next(result, (const char *)bytes.data, bytes.size, &used) !=
        MSGPACK_UNPACK_SUCCESS)
        return fail(error, "it is not valid MessagePack, or is nested more than 32 deep");
    if (find(&result->data, "crc") && !checksum_holds(bytes))
        return fail(error, "its checksum does not match");
    return true;
}

bool packed_has(const msgpack_object *map, const char *key)
{
    return find(map, key) != NULL;
}

const msgpack_object *packed_entry(const msgpack_object *map, const char *key,
                                   msgpack_object_type type, GError **error)
{
    static const msgpack_object empty = { .via.array = { 0, NULL } };
    const msgpack_object *value = find(map, key);

    if (value && value->type == type)
        return value;
    fail(error, "'%s' is %s", key, value ? "of the wrong type" : "missing");
    return &empty;
}

int64_t packed_integer(const msgpack_object *map, const char *key, GError **error)
{
    const msgpack_object *value = find(map, key);

    if (value && value->type == MSGPACK_OBJECT_NEGATIVE_INTEGER)
        return value->via.i64;
    value = packed_entry(map, key, MSGPACK_OBJECT_POSITIVE_INTEGER, error);
    if (value->via.u64 > INT64_MAX)
        return fail(error, "'%s' is too large", key);
    return (int64_t)value->via.u64;
}

double packed_real(const msgpack_object *map, const char *key, GError **error)
{
    const msgpack_object *value = find(map, key);

    if (value && (value->type == MSGPACK_OBJECT_FLOAT32 || value->type == MSGPACK_OBJECT_FLOAT64))
        return value->via.f64;
    return (double)packed_integer(map, key, error);
}

char *unpack_text(const msgpack_object *value, const char *what, GError **error)
{
    if (value->type != MSGPACK_OBJECT_STR ||
        !g_utf8_validate_len(value->via.str.ptr, value->via.str.size, NULL)) {
        fail(error, "'%s' holds something that is not UTF-8 text", what);
        return g_strdup("");
    }
    return value->via.str.size ? g_strndup(value->via.str.ptr, value->via.str.size) : g_strdup("");
}

char *packed_text(const msgpack_object *map, const char *key, GError **error)
{
    const msgpack_object *value = find(map, key);

    return value ? unpack_text(value, key, error) : NULL;
}

char **packed_texts(const msgpack_object *map, const char *key, GError **error)
{
    if (!find(map, key))
        return NULL;

    msgpack_object_array list = packed_entry(map, key, MSGPACK_OBJECT_ARRAY, error)->via.array;
    char **texts = g_new0(char *, list.size + 1);

    for (uint32_t i = 0; i < list.size; i++)
        texts[i] = unpack_text(&list.ptr[i], key, error);
    return texts;
}

GTree *unpack_attributes(const msgpack_object *value, const char *what, GError **error)
{
    GTree *attributes = attributes_new();

    if (value->type != MSGPACK_OBJECT_MAP) {
        fail(error, "'%s' is not a map", what);
        return attributes;
    }
    for (uint32_t i = 0; i < value->via.map.size; i++) {
        char *name = unpack_text(&value->via.map.ptr[i].key, what, error);

        g_tree_replace(attributes, name, unpack_text(&value->via.map.ptr[i].val, what, error));
    }
    return attributes;
}

GTree *packed_attributes(const msgpack_object *map, const char *key, GError **error)
{
    const msgpack_object *value = find(map, key);

    return value ? unpack_attributes(value, key, error) : attributes_new();
}
