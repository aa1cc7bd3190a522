/* The header of a merge, and what each input is to it. */
#pragma once

#include "merge/track.h"

enum { MERGED_T, MERGED_T_END }; /* t_end is there if the inputs have a hop */

/* Sets each track's kind, time columns and placements from its header. */
struct header *layout_merge(struct track *tracks, size_t count, GError **error);
