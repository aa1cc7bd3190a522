/* Whatever an app exported: one file, or a folder or zip with a file for each sensor. */
#pragma once

#include "device/capture.h"

/* `member` picks a file within a folder or zip; NULL takes the best for the wrist's movement. */
struct capture *export_open(const char *path, const char *member, struct capture_options options,
                            struct input_watch watch, GError **error);
