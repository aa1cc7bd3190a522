/* Parameters' values, and putting them into words. A value never becomes more than one word. */
#pragma once

#include "pipeline/pipeline.h"

#define PARAMETER_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

/* true, yes or on; false, no or off. */
bool switch_parse(const char *text, bool *on);

/* An empty text, and false for a flag, are no value. */
bool parameter_add_value(struct parameter *parameter, const char *text, GError **error);

/* Every $name is declared, and the file at `path` declares none in vain. Drops the inherited
 * parameters that no stage uses any more. */
bool parameters_check(struct pipeline *pipeline, const char *path, GError **error);

/* Takes NAME=VALUE, STAGE.OPTION=VALUE, or a bare value for the first parameter. */
bool parameters_assign(struct pipeline *pipeline, const char *argument, GError **error);

/* What becomes of a required parameter that has no value. */
enum missing { MISSING_REFUSED, MISSING_LEFT_OUT, MISSING_SHOWN };

struct expansion {
    const struct pipeline *pipeline;
    enum missing missing;
    bool left_out; /* set when that happens */
    size_t bytes;
};

/* Appends the phrase's words to `words`, without those whose parameter has no value. */
bool parameters_expand(struct expansion *expansion, const struct phrase *phrase, GPtrArray *words,
                       GError **error);
