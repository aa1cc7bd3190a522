#include "stream/header.h"

#include <string.h>

#include "stream/frame.h"

const char *const column_type_names[] = { "time", "i64", "f32", "f64", "u8", "text", NULL };
const char *const column_role_names[] = { "carried", "signal", "feature", NULL };

struct header *header_new(const char *schema)
{
    struct header *header = g_new0(struct header, 1);

    header->schema = g_strdup(schema);
    header->attributes = attributes_new();
    header->provenance = g_ptr_array_new_with_free_func((GDestroyNotify)g_tree_unref);
    return header;
}

struct header *header_derive(const struct header *parent, const char *schema)
{
    struct header *header = header_new(schema);

    g_tree_unref(header->attributes);
    header->attributes = attributes_copy(parent->attributes);
    for (guint i = 0; i < parent->provenance->len; i++)
        g_ptr_array_add(header->provenance, g_tree_ref(parent->provenance->pdata[i]));
    return header;
}

struct header *header_copy(const struct header *header)
{
    struct header *copy = header_derive(header, header->schema);

    for (size_t i = 0; i < header->count; i++)
        header_keep(copy, header, i);
    return copy;
}

void header_free(struct header *header)
{
    if (!header)
        return;
    for (size_t i = 0; i < header->count; i++) {
        g_free((char *)header->columns[i].name);
        g_free((char *)header->columns[i].unit);
        g_strfreev(header->columns[i].names);
    }
    g_free(header->columns);
    g_free(header->schema);
    g_tree_unref(header->attributes);
    g_ptr_array_unref(header->provenance);
    g_free(header);
}

size_t header_add(struct header *header, struct column column)
{
    column.name = g_strdup(column.name);
    column.unit = g_strdup(column.unit);
    column.names = g_strdupv(column.names);
    column.source = NO_COLUMN;
    column.width = 1;
    for (size_t i = 0; i < column_rank(&column); i++) /* capped, for header_check to refuse */
        column.width = MIN(column.width * MIN(column.shape[i], FRAME_MAX_BYTES), FRAME_MAX_BYTES);
    if ((header->count & (header->count - 1)) == 0)
        header->columns = g_renew(struct column, header->columns, MAX(1, 2 * header->count));
    header->columns[header->count] = column;
    return header->count++;
}

size_t header_keep(struct header *header, const struct header *in, size_t column)
{
    size_t index = header_add(header, in->columns[column]);

    header->columns[index].source = column;
    return index;
}

void header_keep_role(struct header *header, const struct header *in, enum column_role role)
{
    for (size_t i = 0; i < in->count; i++)
        if (in->columns[i].role == role && header_find(header, in->columns[i].name) == NO_COLUMN)
            header_keep(header, in, i);
}

size_t header_find(const struct header *header, const char *name)
{
    for (size_t i = 0; i < header->count; i++)
        if (strcmp(header->columns[i].name, name) == 0)
            return i;
    return NO_COLUMN;
}

size_t header_find_single(const struct header *header, const char *name)
{
    size_t column = name ? header_find(header, name) : NO_COLUMN;

    return column != NO_COLUMN && header->columns[column].width == 1 ? column : NO_COLUMN;
}

bool header_require(const struct header *header, const char *name, enum column_type type,
                    size_t *column, GError **error)
{
    *column = header_find(header, name);
    if (*column == NO_COLUMN)
        return fail(error, "the %s stream has no column '%s'", header->schema, name);
    if (header->columns[*column].type != type || header->columns[*column].width != 1)
        return fail(error, "column '%s' must hold one %s value a row", name,
                    column_type_names[type]);
    return true;
}

bool header_check(const struct header *header, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    if (header->count == 0 || header->count > HEADER_MAX_COLUMNS)
        return fail(error, "a stream has 1 to %d columns, not %zu", HEADER_MAX_COLUMNS,
                    header->count);
    for (size_t i = 0; i < header->count; i++) {
        const struct column *column = &header->columns[i];

        if (!g_hash_table_add(seen, (char *)column->name))
            return fail(error, "two columns are named '%s'", column->name);
        if (column->type == COLUMN_TEXT && column->shape[0])
            return fail(error, "text column '%s' cannot be an array", column->name);
        if (column->shape[0] && column->names && g_strv_length(column->names) != column->shape[0])
            return fail(error, "the names of column '%s' do not fit its shape", column->name);
    }
    if (header_row_bytes(header) > FRAME_MAX_BYTES / 2)
        return fail(error, "one row is over the limit of %zu MiB", FRAME_MAX_BYTES >> 21);
    return true;
}

static bool columns_match(const struct column *a, const struct column *b)
{
    bool same_names = a->names && b->names ? g_strv_equal((const char *const *)a->names,
                                                          (const char *const *)b->names)
                                           : a->names == b->names;

    return same_names && a->type == b->type && a->role == b->role &&
           g_strcmp0(a->unit, b->unit) == 0 && memcmp(a->shape, b->shape, sizeof a->shape) == 0;
}

bool header_match(const struct header *a, const struct header *b, GError **error)
{
    const char *attribute = attributes_difference(a->attributes, b->attributes);

    if (strcmp(a->schema, b->schema) != 0)
        return fail(error, "one holds %s and the other %s", a->schema, b->schema);
    for (size_t i = 0; i < MAX(a->count, b->count); i++) {
        const char *name = (i < a->count ? a : b)->columns[i].name;

        if (i >= MIN(a->count, b->count) || strcmp(name, b->columns[i].name) != 0 ||
            !columns_match(&a->columns[i], &b->columns[i]))
            return fail(error, "they differ in column '%s'", name);
    }
    if (attribute) {
        const char *in_a = attributes_get(a->attributes, attribute);
        const char *in_b = attributes_get(b->attributes, attribute);

        return fail(error, "they differ in %s (%s against %s)", attribute, in_a ? in_a : "none",
                    in_b ? in_b : "none");
    }
    return true;
}

size_t header_row_bytes(const struct header *header)
{
    size_t bytes = 0;

    for (size_t i = 0; i < header->count; i++)
        bytes += column_row_bytes(&header->columns[i]);
    return bytes;
}

size_t column_rank(const struct column *column)
{
    size_t rank = 0;

    while (rank < COLUMN_MAX_RANK && column->shape[rank])
        rank++;
    return rank;
}

size_t column_row_bytes(const struct column *column)
{
    static const size_t sizes[] = { [COLUMN_TIME] = 8, [COLUMN_I64] = 8, [COLUMN_F32] = 4,
                                    [COLUMN_F64] = 8,  [COLUMN_U8] = 1,  [COLUMN_TEXT] = 4 };

    return sizes[column->type] * column->width;
}

char *column_element_name(const struct column *column, size_t element)
{
    GString *name = g_string_new(column->name);
    size_t stride = column->width;

    for (size_t i = 0; i < column_rank(column); i++) {
        stride /= column->shape[i];

        size_t index = element / stride % column->shape[i];

        if (i == 0 && column->names)
            g_string_append_printf(name, "_%s", column->names[index]);
        else
            g_string_append_printf(name, "_%zu", index);
    }
    return g_string_free(name, FALSE);
}
