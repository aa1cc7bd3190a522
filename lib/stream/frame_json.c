#include "stream/frame_json.h"

#include "text/duration.h"

static json_t *convert(const msgpack_object *value) /* NOLINT(misc-no-recursion): our own frames */
{
    json_t *json;

    switch (value->type) {
    case MSGPACK_OBJECT_BOOLEAN:
        return json_boolean(value->via.boolean);
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        return json_integer(value->via.i64);
    case MSGPACK_OBJECT_FLOAT64:
        return json_real(value->via.f64);
    case MSGPACK_OBJECT_STR:
        return json_stringn(value->via.str.ptr, value->via.str.size);
    case MSGPACK_OBJECT_ARRAY:
        json = json_array();
        for (uint32_t i = 0; i < value->via.array.size; i++)
            json_array_append_new(json, convert(&value->via.array.ptr[i]));
        return json;
    case MSGPACK_OBJECT_MAP:
        json = json_object();
        for (uint32_t i = 0; i < value->via.map.size; i++) {
            const msgpack_object_kv *entry = &value->via.map.ptr[i];

            json_object_setn_new(json, entry->key.via.str.ptr, entry->key.via.str.size,
                                 convert(&entry->val));
        }
        return json;
    default:
        return json_null();
    }
}

json_t *frame_to_json(const struct frame *frame)
{
    static const char *const time_keys[] = { "start", "end", "t" };
    g_autoptr(GByteArray) encoded = g_byte_array_new();
    g_auto(msgpack_unpacked) unpacked = { 0 };

    frame_encode(frame, encoded);
    packed_unpack((struct bytes){ encoded->data, encoded->len }, &unpacked, NULL);

    json_t *json = convert(&unpacked.data);

    json_object_del(json, "crc");
    json_object_del(json, "blocks"); /* these depend on timing */
    json_object_del(json, "live");
    for (size_t i = 0; i < G_N_ELEMENTS(time_keys); i++) {
        json_t *time = json_object_get(json, time_keys[i]);

        if (time)
            json_object_set_new(json, time_keys[i],
                                json_real(seconds_of(json_integer_value(time))));
    }
    return json;
}
