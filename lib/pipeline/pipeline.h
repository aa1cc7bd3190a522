/* A pipeline file as written, with the files that it extends folded in. See ethoduct-pipeline(5).
 */
#pragma once

#include <stdint.h>

#include "base/error.h"

enum { PIPELINE_MAX_STAGES = 1024, PIPELINE_MAX_PARAMETERS = 256, PIPELINE_MAX_NAME = 48 };

struct place {
    const char *file; /* interned */
    size_t line;
};

/* Fails as bad usage, with "FILE:LINE: " in front. */
#define fail_at(error, place, format, ...)                                                         \
    fail_usage(error, "%s:%zu: " format, (place).file, (place).line, ##__VA_ARGS__)

/* Words, split before any parameter is put in. */
struct phrase {
    char **words;
    struct place place;
};

struct parameter {
    char *name, *help;
    GPtrArray *values; /* empty if it has none */
    bool required, many, flag;
    bool assigned, used;
    struct place place;
};

enum stage_key {
    KEY_RUN,
    KEY_FROM,
    KEY_FEEDBACK,
    KEY_TO,
    KEY_TAP,
    KEY_KEYS,
    KEY_WHEN,
    KEY_ACCEPTS,
    KEY_PRODUCES,
    KEY_COUNT
};

struct stage_entry {
    char *name;
    GPtrArray *phrases[KEY_COUNT]; /* NULL where the key is absent */
    GPtrArray *added_options;      /* from STAGE.OPTION=VALUE */
    struct place place;
};

struct pipeline {
    char *name, *summary;
    GPtrArray *parameters, *stages;
};

/* `name` is a file, or a shipped pipeline. */
struct pipeline *pipeline_read(const char *name, GError **error);
void pipeline_free(struct pipeline *pipeline);
DEFINE_OWNED(pipeline, pipeline_free)

/* NULL where there is none of that name. */
struct parameter *pipeline_parameter(const struct pipeline *pipeline, const char *name);
struct stage_entry *pipeline_stage(const struct pipeline *pipeline, const char *name);

/* For the reader. The pipeline's arrays free what is put into them. */
struct pipeline *pipeline_new(const char *name);
struct parameter *parameter_new(const char *name);
struct stage_entry *stage_entry_new(const char *name);
GPtrArray *phrases_new(void);
