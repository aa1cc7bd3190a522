/* Byte sources that decode another. Each takes it over, with `start`, the bytes already read. */
#pragma once

#include "text/input.h"

struct byte_source *gzip_source(struct byte_source *inner, struct bytes start);
struct byte_source *utf16_source(struct byte_source *inner, struct bytes start);
