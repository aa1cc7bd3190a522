/* A classifier with the record of what it learned from. See ethoduct-model(5). */
#pragma once

#include <stdio.h>

#include "learn/learner.h"
#include "model/collector.h"

#define MODEL_FORMAT_VERSION 1
#define MODEL_MAX_BYTES ((size_t)1 << 30)
#define MODEL_BUNDLED "models/stereotypy.model" /* a resource */

#define MODEL_NO_BACKGROUND SIZE_MAX

/* Only an adapted model has this setting. It describes the rows that it was adapted to. */
#define ADAPTED_SETTING "adapted to"

struct model {
    struct header *header; /* the features; and the training stream's attributes and provenance */
    char **classes;
    size_t class_count;
    int64_t *class_rows;
    int64_t participants; /* 0 if the stream named none; their names are not kept */
    GTree *settings;      /* "learner", and the options that shaped it */

    /* Set on every segment of predictions: the place for what a later stage needs to know. */
    GTree *output_attributes;

    /* The class of no behaviour, if all the others are kinds of one; or MODEL_NO_BACKGROUND. */
    size_t background;
    double threshold; /* the others are the answer where together they are likelier than this */

    struct classifier *classifier;
    struct classifier *personal; /* tells the kinds apart, in an adapted model; or NULL */
    char *hash;                  /* the SHA-256 of the file that it was loaded from */
};

/* Takes over the classifier, which was fitted to all the rows under these settings. */
struct model *model_new(const struct collection *all, const struct learner_settings *settings,
                        struct classifier *classifier);
void model_free(struct model *model);
DEFINE_OWNED(model, model_free)

/* As classifier_predict, for all the rows. */
bool model_predict(const struct model *model, const struct dataset *data, float *probabilities);

/* The likeliest class, once the threshold has decided for or against any background. */
size_t model_decide(const struct model *model, const float *probabilities);

/* False, and no background, if the name is NULL or none of its classes. */
bool model_set_background(struct model *model, const char *name);

/* The file's bytes, or NULL if there would be too many. */
GByteArray *model_pack(const struct model *model, GError **error);
struct model *model_unpack(struct bytes bytes, GError **error);
struct model *model_load(const char *path, GError **error);

/* For people. */
char *model_describe(const struct model *model);

/* "300 rows (flap 90, none 210)". */
char *describe_class_rows(char *const *classes, const int64_t *rows);

/* The same for its training rows, and " of 2 participants". */
char *model_describe_rows(const struct model *model);
