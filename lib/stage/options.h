/* A command's options and operands, declared once. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

/* Each type fills one field of the command's state. */
enum option_type {
    OPTION_FLAG,     /* bool */
    OPTION_INTEGER,  /* int64_t */
    OPTION_REAL,     /* double */
    OPTION_DURATION, /* int64_t nanoseconds; min and max are in seconds */
    OPTION_CHOICE,   /* int, an index into `choices` */
    OPTION_TEXT,     /* const char * */
    OPTION_PATH,     /* const char * */
    OPTION_TEXTS,    /* char **, ending in NULL; may be given many times */
    OPTION_PATHS,    /* the same */
    OPTION_GROUP,    /* a struct, filled by the options in `group` */
};

/* Tables of these end in { 0 }. An option that is not given and has no fallback leaves zero. */
struct option_spec {
    const char *name; /* "hop" for --hop; "FILE" for an operand */
    size_t offset;
    const char *fallback; /* as a user would type it */
    const char *value;    /* what help calls the value, if not the type's usual word */
    const char *help;     /* lower case, with no full stop */
    const char *const *choices;
    const struct option_spec *group;
    double min, max; /* checked where max > min */
    enum option_type type;
    char letter;  /* a short form, or 0 */
    bool operand; /* given by position */
    bool required;
    bool unrecorded; /* kept out of provenance: it is secret, or cannot change the rows */
};

struct bound_option {
    const struct option_spec *spec;
    void *field;
    const char *given; /* as last typed, or NULL */
};

/* An array of struct bound_option, which owns the lists that parsing makes. */
GArray *options_new(void);

/* Adds a table whose offsets point into `state`. */
void options_bind(GArray *options, const struct option_spec *table, void *state);

bool options_parse(GArray *options, int argc, char **argv, GError **error);

/* After parsing: whether every required one was given. */
bool options_check_required(const GArray *options, GError **error);

bool options_given(const GArray *options, const char *name);

/* The options as given, for provenance. Paths lose their folders, which may name people. */
char *options_record(const GArray *options);

static inline struct bound_option *options_at(const GArray *options, size_t index)
{
    return (struct bound_option *)(void *)options->data + index;
}

static inline bool option_repeats(const struct option_spec *spec)
{
    return spec->type == OPTION_TEXTS || spec->type == OPTION_PATHS;
}

/* "0 to 10", or NULL without a range. */
char *option_range(const struct option_spec *spec);
