/* Shows a stream's subject, visit and synthetic mark as columns, after its own. */
#pragma once

#include "stream/block.h"
#include "stream/segment.h"

struct segment_columns;

/* The first segment (NULL if there is none) settles which columns there are. */
struct segment_columns *segment_columns_new(const struct header *in, const struct segment *first);
void segment_columns_free(struct segment_columns *columns);

const struct header *segment_columns_header(const struct segment_columns *columns);

/* Fails if the segment has a fact for which there is no column. */
bool segment_columns_check(const struct segment_columns *columns, const struct segment *segment,
                           GError **error);

const struct block *segment_columns_extend(struct segment_columns *columns,
                                           const struct segment *segment, const struct block *in);
