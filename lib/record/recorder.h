/* Appends frames to a recording, as a new run in new parts. */
#pragma once

#include "stream/frame.h"

struct recorder;

struct recorder *recorder_open(const char *recording, int64_t part_bytes, GError **error);

/* A part that is still empty is removed. */
void recorder_free(struct recorder *self);

/* The frame is in the kernel's hands on return, and an end is on the disk. */
bool recorder_put(struct recorder *self, struct frame frame, GError **error);

/* The next block, gap or tick starts a new part. */
void recorder_rotate(struct recorder *self);

/* Puts on the disk what has waited some seconds for it. */
bool recorder_sync_if_due(struct recorder *self, GError **error);

const char *recorder_path(const struct recorder *self);
