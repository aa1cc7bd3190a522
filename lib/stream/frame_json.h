/* Frames other than blocks as JSON, with the keys of their MessagePack form; times in seconds. */
#pragma once

#include <jansson.h>

#include "stream/frame.h"

json_t *frame_to_json(const struct frame *frame);
