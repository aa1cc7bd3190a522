/* Gathers the labelled rows of a stream into a dataset. */
#pragma once

#include "learn/dataset.h"
#include "stream/block.h"
#include "stream/segment.h"

/* Rows times features: 4 GiB. learn/dataset.h has the other limits. */
#define COLLECTOR_MAX_CELLS ((size_t)1 << 30)

struct collector_settings {
    const char *label;     /* the class column; NULL for "label" */
    const char *group;     /* the group column; NULL for "subject", if the stream has it */
    const char *ignore;    /* patterns of features to leave out, between commas; or NULL */
    bool keeps_unlabelled; /* rows without a label stay, with the class NO_WORD */

    /* For rows that add to a model: its header and classes, which then come first. The features
     * are the model's, and one class is enough. Otherwise NULL. */
    const struct header *trained;
    char *const *classes;
};

/* Classes, groups and nominal values keep the order that their column declares. The others follow
 * in alphabetical order, so nothing depends on how the stream was cut. */
struct collection {
    struct dataset data;

    /* The feature columns, with the stream's schema, attributes and provenance. A nominal one
     * lists its values in `names`. An array column is as many features as it has values. */
    struct header *header;

    char **feature_names, **class_names;
    const char *group_column; /* NULL without groups */
    char **group_names;       /* rows that name no group share the group "" */

    /* For each row. */
    const int64_t *times, *end_times; /* t and t_end, or MISSING_INTEGER */
    const uint32_t *segment_of;       /* an index into `segments` */
    const uint32_t *run_of;           /* changes at each break and after unlabelled rows */

    GPtrArray *segments; /* struct segment */
    size_t unlabelled;   /* rows without a label */
};

struct collector;

/* For on_header. `in` must outlive the collector. */
struct collector *collector_new(const struct header *in, const struct collector_settings *settings,
                                GError **error);
void collector_free(struct collector *collector);
DEFINE_OWNED(collector, collector_free)

/* For on_segment, on_break and on_block. */
void collector_segment(struct collector *collector, const struct segment *segment);
void collector_break(struct collector *collector);
bool collector_add(struct collector *collector, const struct block *block, GError **error);

/* Call it once. Fails unless two classes have rows and some feature varies. The collector owns
 * the result. */
const struct collection *collector_finish(struct collector *collector, GError **error);
