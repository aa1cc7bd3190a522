/* MessagePack maps with a checksum, read within limits. Frames and model files are made of them. */
#pragma once

#include <msgpack.h>

#include "base/bytes.h"
#include "base/error.h"

#define PACKED_MAX_ITEMS (1U << 20)

/* ---- Writing ---- */

/* Starts a map of `count` entries in `out`, to be finished by packed_seal. */
msgpack_packer packed_open(GByteArray *out, size_t count);

/* Adds a last entry, "crc": the CRC-32 of the bytes of `out` from `start` on. */
void packed_seal(GByteArray *out, size_t start);

/* NULL is packed as nil. */
void pack_text(msgpack_packer *packer, const char *text);
void pack_texts(msgpack_packer *packer, char *const *texts, size_t count);
void pack_attributes(msgpack_packer *packer, GTree *attributes);
void pack_text_entry(msgpack_packer *packer, const char *key, const char *text);
void pack_integer_entry(msgpack_packer *packer, const char *key, int64_t value);

/* ---- Reading ---- */

/* Finds where a value ends, resuming as more of it arrives. Start from all zeros. */
struct packed_scan {
    size_t size;    /* bytes known to belong to the value */
    size_t started; /* items whose first bytes were seen */
    size_t nested;  /* items promised by arrays and maps */
};

enum packed_extent { PACKED_WHOLE, PACKED_UNFINISHED, PACKED_REFUSED };

enum packed_extent packed_scan(struct packed_scan *scan, struct bytes bytes, size_t max_size,
                               GError **error);

/* Unpacks bytes that hold exactly one map, checking its "crc" if it has one. The result points
 * into `bytes`. */
bool packed_unpack(struct bytes bytes, msgpack_unpacked *result, GError **error);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(msgpack_unpacked, msgpack_unpacked_destroy)

/* Reads a map's entries. The first fault is kept in *error and later calls yield empty values, so
 * a decoder reads everything and checks once. `error` must not be NULL. */
bool packed_has(const msgpack_object *map, const char *key); /* present and not nil */
const msgpack_object *packed_entry(const msgpack_object *map, const char *key,
                                   msgpack_object_type type, GError **error);
int64_t packed_integer(const msgpack_object *map, const char *key, GError **error);
double packed_real(const msgpack_object *map, const char *key, GError **error);

/* These three accept an absent entry: NULL, NULL and no attributes. */
char *packed_text(const msgpack_object *map, const char *key, GError **error);
char **packed_texts(const msgpack_object *map, const char *key, GError **error);
GTree *packed_attributes(const msgpack_object *map, const char *key, GError **error);

/* The same for a value at hand; `what` names it in the error. */
char *unpack_text(const msgpack_object *value, const char *what, GError **error);
GTree *unpack_attributes(const msgpack_object *value, const char *what, GError **error);
