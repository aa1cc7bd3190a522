/* Files of CURVE keys: lines "secret KEY" or "public KEY", with the key in ZeroMQ's Z85. */
#pragma once

#include <stdint.h>

#include "base/error.h"

enum { KEY_BYTES = 32 };

struct key {
    uint8_t bytes[KEY_BYTES];
};

struct key_pair {
    struct key secret, public;
};

/* Writes NAME.key and NAME.pub, neither of which may exist. */
bool keys_make(const char *name, GError **error);

bool keys_read_pair(const char *path, struct key_pair *pair, GError **error);

/* Appends the file's keys, of which there is at least one, to an array of struct key. */
bool keys_read_public(const char *path, GArray *keys, GError **error);
