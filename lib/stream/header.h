/* What a stream holds: its schema, columns, attributes and provenance. See ethoduct-frames(5). */
#pragma once

#include <stdint.h>

#include "base/attributes.h"
#include "base/error.h"

#define HEADER_MAX_COLUMNS 16384
#define COLUMN_MAX_RANK 4
#define NO_COLUMN SIZE_MAX

enum column_type {
    COLUMN_TIME, /* int64 nanoseconds on the segment's clock */
    COLUMN_I64,
    COLUMN_F32,
    COLUMN_F64,
    COLUMN_U8,
    COLUMN_TEXT,
};

enum column_role {
    ROLE_CARRIED, /* travels with its row */
    ROLE_SIGNAL,  /* sampled in time: what window cuts */
    ROLE_FEATURE, /* what learners learn from */
};

/* In the enums' order, ending in NULL. */
extern const char *const column_type_names[], *const column_role_names[];

struct column {
    const char *name;
    enum column_type type;
    enum column_role role;
    const char *unit;              /* or NULL */
    size_t shape[COLUMN_MAX_RANK]; /* ends at the first 0; all 0 for a single value */

    /* NULL, or a list ending in NULL. Of a text column: the values that it can take, in order.
     * Of an array: the names along its first dimension. */
    char **names;

    /* Set by the header. */
    size_t width;  /* values in one row */
    size_t source; /* the input's column that header_keep took it from, or NO_COLUMN */
};

struct header {
    char *schema;
    size_t count;
    struct column *columns;
    GTree *attributes;     /* facts about every row, such as rate, gravity and synthetic */
    GPtrArray *provenance; /* attributes of each stage so far */
};

struct header *header_new(const char *schema);

/* No columns yet, but the attributes and provenance of `parent`. */
struct header *header_derive(const struct header *parent, const char *schema);

/* Derived, with every column kept. */
struct header *header_copy(const struct header *header);
void header_free(struct header *header);
DEFINE_OWNED(header, header_free)

/* Adds a copy of the column and returns its index. */
size_t header_add(struct header *header, struct column column);

/* Adds a column of `in`, which block_carry will then fill. Returns its index. */
size_t header_keep(struct header *header, const struct header *in, size_t column);

/* Keeps the columns of `in` that have this role and whose name is still free. */
void header_keep_role(struct header *header, const struct header *in, enum column_role role);

/* The column's index, or NO_COLUMN. */
size_t header_find(const struct header *header, const char *name);

/* The same, for a column of one value a row. The name may be NULL. */
size_t header_find_single(const struct header *header, const char *name);

/* Finds a column of single values of this type, or explains what is wrong. */
bool header_require(const struct header *header, const char *name, enum column_type type,
                    size_t *column, GError **error);

/* Unique names, and sizes within the limits. */
bool header_check(const struct header *header, GError **error);

/* Whether rows under the two headers mean the same. The error names the first difference. */
bool header_match(const struct header *a, const struct header *b, GError **error);

size_t header_row_bytes(const struct header *header);
size_t column_rank(const struct column *column);
size_t column_row_bytes(const struct column *column);

/* The name of one value of a row, such as "x", or "samples_x_12" in an array. */
char *column_element_name(const struct column *column, size_t element);
