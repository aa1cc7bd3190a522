/* Takes Flap, flap and FLAP, as people type them into one file, for one name. */
#pragma once

#include <glib.h>

GHashTable *spellings_new(void);

/* The first spelling seen, which lasts as long as the table. Single letters keep their case, since
 * codes use both. */
const char *spellings_unify(GHashTable *spellings, const char *text);
