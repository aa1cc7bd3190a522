/* The filter that applies a model. classify and bagtree differ only in how they name it. */
#pragma once

#include "stage/stage.h"

/* `bundled` names the resource to use when no model is given; NULL if one must be. */
int classifying_main(const char *name, const char *summary, const char *bundled, int argc,
                     char **argv);
