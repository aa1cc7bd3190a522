#include <errno.h>
#include <inttypes.h>

#include "model/model.h"
#include "stream/frame.h"

#define FORMAT_NAME "ethoduct-model"

/* How the first entry reads, after the map's size. */
static const char signature[] = "\xa6"
                                "format\xae" FORMAT_NAME;

/* Nil for NULL. */
static bool pack_classifier(msgpack_packer *packer, const GByteArray *out, const char *key,
                            const struct classifier *classifier, GError **error)
{
    g_autoptr(GByteArray) body = g_byte_array_new();

    pack_text(packer, key);
    if (!classifier) {
        msgpack_pack_nil(packer);
        return true;
    }
    classifier_pack(classifier, body);
    if ((size_t)out->len + body->len + sizeof signature + 16 > MODEL_MAX_BYTES)
        return fail(error, "the model would be over %zu MiB; lower --trees or raise --min-leaf",
                    MODEL_MAX_BYTES >> 20);
    msgpack_pack_bin_with_body(packer, body->data, body->len);
    return true;
}

GByteArray *model_pack(const struct model *model, GError **error)
{
    g_autoptr(GByteArray) out = g_byte_array_new();
    msgpack_packer packer = packed_open(out, HEADER_ENTRY_COUNT + 11);

    pack_text_entry(&packer, "format", FORMAT_NAME);
    pack_integer_entry(&packer, "version", MODEL_FORMAT_VERSION);
    header_pack_entries(&packer, model->header);
    pack_text(&packer, "classes");
    pack_texts(&packer, model->classes, model->class_count);
    pack_text(&packer, "class_rows");
    msgpack_pack_array(&packer, model->class_count);
    for (size_t c = 0; c < model->class_count; c++)
        msgpack_pack_int64(&packer, model->class_rows[c]);
    pack_integer_entry(&packer, "participants", model->participants);
    pack_text(&packer, "settings");
    pack_attributes(&packer, model->settings);
    pack_text(&packer, "output_attributes");
    pack_attributes(&packer, model->output_attributes);
    pack_text_entry(&packer, "background",
                    model->background == MODEL_NO_BACKGROUND ? NULL
                                                             : model->classes[model->background]);
    pack_text(&packer, "threshold");
    msgpack_pack_double(&packer, model->threshold);
    if (!pack_classifier(&packer, out, "personal", model->personal, error) ||
        !pack_classifier(&packer, out, "classifier", model->classifier, error))
        return NULL;
    packed_seal(out, 0);
    return g_steal_pointer(&out);
}

static bool is_signed(struct bytes bytes)
{
    const uint8_t long_map = 0xde; /* of 16 entries or more */
    size_t start = bytes.size > 0 && bytes.data[0] == long_map ? 3 : 1;

    return bytes.size >= start + sizeof signature &&
           memcmp(bytes.data + start, signature, sizeof signature - 1) == 0;
}

static bool unpack_classes(struct model *model, const msgpack_object *map, GError **error)
{
    msgpack_object_array rows =
        packed_entry(map, "class_rows", MSGPACK_OBJECT_ARRAY, error)->via.array;

    model->classes = packed_texts(map, "classes", error);
    model->class_count = model->classes ? g_strv_length(model->classes) : 0;
    if (*error || model->class_count != rows.size || rows.size > DATASET_MAX_CLASSES)
        return fail(error, "its classes do not add up");
    model->class_rows = g_new(int64_t, rows.size);
    for (uint32_t c = 0; c < rows.size; c++) {
        if (rows.ptr[c].type != MSGPACK_OBJECT_POSITIVE_INTEGER ||
            rows.ptr[c].via.u64 > DATASET_MAX_ROWS ||
            g_strv_contains((const char *const *)model->classes + c + 1, model->classes[c]))
            return fail(error, "its classes do not add up");
        model->class_rows[c] = (int64_t)rows.ptr[c].via.u64;
    }
    return true;
}

static bool unpack_classifier(const struct model *model, const msgpack_object *map, const char *key,
                              struct classifier **classifier, GError **error)
{
    msgpack_object_bin body = packed_entry(map, key, MSGPACK_OBJECT_BIN, error)->via.bin;
    struct dataset shape = { .class_count = model->class_count };

    for (size_t i = 0; i < model->header->count; i++)
        shape.feature_count += model->header->columns[i].width;
    if (shape.feature_count <= DATASET_MAX_FEATURES)
        *classifier =
            classifier_unpack((struct bytes){ (const uint8_t *)body.ptr, body.size }, &shape);
    return *classifier || fail(error, "its classifier does not fit its columns and classes");
}

static bool unpack_entries(struct model *model, const msgpack_object *map, GError **error)
{
    g_autofree char *background = packed_text(map, "background", error);
    bool personal = packed_has(map, "personal");

    packed_entry(map, "crc", MSGPACK_OBJECT_BIN, error);
    model->participants = packed_integer(map, "participants", error);
    model->threshold = packed_has(map, "threshold") ? packed_real(map, "threshold", error) : 0.5;
    model->settings = packed_attributes(map, "settings", error);
    model->output_attributes = packed_attributes(map, "output_attributes", error);
    model->header = header_unpack_entries(map, error);
    if (!model->header || !unpack_classes(model, map, error))
        return false;
    if (!model_set_background(model, background) && (background || personal))
        return fail(error, "its background is none of its classes");
    if (!(model->threshold > 0 && model->threshold < 1))
        return fail(error, "its threshold is not between 0 and 1");
    return unpack_classifier(model, map, "classifier", &model->classifier, error) &&
           (!personal || unpack_classifier(model, map, "personal", &model->personal, error));
}

struct model *model_unpack(struct bytes bytes, GError **error)
{
    g_auto(msgpack_unpacked) unpacked = { 0 };
    g_autoptr(GError) fault = NULL;
    OWNED(model) model = g_new0(struct model, 1);

    if (!is_signed(bytes)) {
        fail(error, "is not a model; train-sink makes one");
        return NULL;
    }
    if (packed_unpack(bytes, &unpacked, &fault)) {
        int64_t version = packed_integer(&unpacked.data, "version", &fault);

        if (!fault && version != MODEL_FORMAT_VERSION) {
            fail(error,
                 "has format version %" PRId64 " and this release reads %d; upgrade ethoduct",
                 version, MODEL_FORMAT_VERSION);
            return NULL;
        }
        if (unpack_entries(model, &unpacked.data, &fault)) {
            model->hash = g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes.data, bytes.size);
            return g_steal_pointer(&model);
        }
    }
    fail(error, "is damaged: %s; copy it again, or train it again", fault->message);
    return NULL;
}

/* Stops early in what is not a model, which may be a device without an end. */
static bool read_file(const char *path, GByteArray *content, GError **error)
{
    FILE *file = fopen(path, "rb");
    int cause = file ? 0 : errno;

    for (bool more = file != NULL; more;) {
        uint8_t chunk[1 << 16];
        size_t size = fread(chunk, 1, sizeof chunk, file);

        cause = ferror(file) ? errno : content->len + size > MODEL_MAX_BYTES ? EFBIG : 0;
        g_byte_array_append(content, chunk, (guint)size);
        more = !cause && !feof(file) && is_signed((struct bytes){ content->data, content->len });
    }
    if (file)
        fclose(file);
    return !cause || fail(error, "cannot read the model %s: %s", path, g_strerror(cause));
}

struct model *model_load(const char *path, GError **error)
{
    g_autoptr(GByteArray) content = g_byte_array_new();

    if (!read_file(path, content, error))
        return NULL;

    struct model *model = model_unpack((struct bytes){ content->data, content->len }, error);

    if (!model)
        g_prefix_error(error, "%s ", path);
    return model;
}
