/* A folder or a zip file, as a list of the files in it. */
#pragma once

#include "text/input.h"

bool archive_is_at(const char *path);

/* Relative names, in order, of the files that are not empty or hidden. */
char **archive_list(const char *path, GError **error);

struct text_input *archive_open(const char *path, const char *member, struct input_watch watch,
                                GError **error);
