/* Which kinds of stream lead to which, for telling users what is missing from a pipeline. */
#pragma once

#include "base/error.h"

/* Whether `schema` is among `accepted` (NULL: any). The error says how to get there. */
bool schema_accept(const char *schema, const char *const *accepted, GError **error);
