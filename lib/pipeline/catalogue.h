/* The stages and pipelines that ship with the runner. */
#pragma once

#include "base/attributes.h"
#include "base/error.h"

/* Each stage's summary by name, from the list that the build makes. A program's place cannot tell:
 * in /usr/bin everything lies beside the runner. */
GTree *catalogue_stages(GError **error);

/* Each shipped pipeline's path by name. */
GTree *catalogue_pipelines(void);

/* A shipped pipeline's path, or else a file's. A file named in another, `from`, lies beside it. */
char *catalogue_find_pipeline(const char *name, const char *from, GError **error);
