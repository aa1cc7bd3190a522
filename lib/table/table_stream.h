/* A table as a stream: which columns are features, the class, and whose rows they are. */
#pragma once

#include "stage/stage.h"
#include "table/table.h"

/* Each names columns, ignoring case; the lists have commas between names. Any may be NULL. */
struct table_roles {
    const char *label, *subject;
    const char *carried, *nominal;
};

bool table_stream_send(struct stage *stage, struct table *table, const struct table_roles *roles,
                       GError **error);
