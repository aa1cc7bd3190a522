/* The bytes of a classifier: counts in base 128, low digit first, and little-endian values. */
#pragma once

#include <glib.h>

#include "base/bytes.h"
#include "learn/pool.h"

void put_count(GByteArray *out, size_t count);
void put_bytes(GByteArray *out, const void *data, size_t size);
void put_floats(GByteArray *out, const float *values, size_t count);

/* After the first fault every call yields zeros or NULL, so loops end and one check serves. */
struct decoder {
    struct bytes rest;
    struct pool *pool; /* owns what is read */
    bool failed;
};

/* A fault unless the condition holds. Returns whether all is well so far. */
bool decoder_expect(struct decoder *decoder, bool condition);

/* A count below `limit`. */
size_t get_count(struct decoder *decoder, size_t limit);
void get_bytes(struct decoder *decoder, void *data, size_t size);
float get_float(struct decoder *decoder);
float *get_floats(struct decoder *decoder, size_t count);

/* Room for items that take at least a byte each, so a short file cannot ask for much. */
void *get_room(struct decoder *decoder, size_t count, size_t size);

/* Reads a count, and makes room for that many items. The count is 0 after a fault. */
void *get_list(struct decoder *decoder, size_t *count, size_t limit, size_t size);
