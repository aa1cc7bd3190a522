/* A classifier with the record of what it learned from. See ethoduct-model(5). */
#pragma once

#include <stdio.h>

#include "learn/learner.h"
#include "model/collector.h"

#define MODEL_FORMAT_VERSION 1
#define MODEL_MAX_BYTES ((size_t)1 << 30)

struct model {
    struct header *header; /* the features; and the training stream's attributes and provenance */
    char **classes;
    size_t class_count;
    int64_t *class_rows;
    int64_t participants; /* 0 if the stream named none; their names are not kept */
    GTree *settings;      /* "learner", and the options that shaped it */

    /* Set on every segment of predictions: the place for what a later stage needs to know. */
    GTree *output_attributes;

    struct classifier *classifier;
    char *hash; /* the SHA-256 of the file that it was loaded from */
};

/* Takes over the classifier, which was fitted to all the rows under these settings. */
struct model *model_new(const struct collection *all, const struct learner_settings *settings,
                        struct classifier *classifier);
void model_free(struct model *model);
DEFINE_OWNED(model, model_free)

/* The file's bytes, or NULL if there would be too many. */
GByteArray *model_pack(const struct model *model, GError **error);
struct model *model_unpack(struct bytes bytes, GError **error);
struct model *model_load(const char *path, GError **error);

/* For people. */
char *model_describe(const struct model *model);

/* "300 rows (flap 90, none 210) of 2 participants". */
char *model_describe_rows(const struct model *model);
