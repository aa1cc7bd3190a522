/* A command's declaration as help, manual text, shell completion and JSON. */
#pragma once

#include <stdio.h>

#include "stage/stage.h"

enum description { DESCRIBE_JSON, DESCRIBE_MAN, DESCRIBE_BASH };

void describe_help(FILE *out, const char *name, const char *summary, const GArray *options);

/* The NAME, SYNOPSIS and OPTIONS sections in scdoc, which mk/man-page puts around the prose. */
void describe_man(FILE *out, const char *name, const char *summary, const GArray *options);

void describe_bash(FILE *out, const char *name, const GArray *options);
void describe_json(FILE *out, const struct stage_spec *spec, const GArray *options);
