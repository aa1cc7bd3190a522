#include "merge/layout.h"

#include <string.h>

#include "stage/stage.h"

/* One column of the output serves every input that has these. */
static const char *const *const shared_columns = NAMES("label", "subject", "visit");
static const char *const *const cutting_attributes = NAMES("window", "hop");

static bool classify(struct track *track, GError **error)
{
    const struct header *in = track->header;

    if (!header_require(in, "t", COLUMN_TIME, &track->time_column, error)) {
        g_prefix_error(error, "%s: ", track->name);
        return false;
    }
    if (!header_require(in, "t_end", COLUMN_TIME, &track->end_column, NULL))
        track->end_column = NO_COLUMN;
    track->kind = TRACK_MARKERS;
    for (size_t i = 0; i < in->count && g_str_equal(in->schema, "samples"); i++)
        if (in->columns[i].role == ROLE_SIGNAL)
            track->kind = TRACK_SAMPLES;
    if (track->end_column != NO_COLUMN && attributes_get_real(in->attributes, "hop") > 0 &&
        !g_str_equal(in->schema, "episodes"))
        track->kind = TRACK_ROWS;
    return true;
}

static bool check_alike(const struct track *a, const struct track *b, GError **error)
{
    if (a->kind != b->kind)
        return fail(error,
                    "%s holds %s and %s holds %s; merge them all before window, or all after",
                    a->name, a->header->schema, b->name, b->header->schema);
    for (const char *const *name = cutting_attributes; *name; name++)
        if (g_strcmp0(attributes_get(a->header->attributes, *name),
                      attributes_get(b->header->attributes, *name)) != 0)
            return fail(error,
                        "%s and %s differ in their %s; give window the same options for both",
                        a->name, b->name, *name);
    return true;
}

/* An attribute on which the inputs differ is named like a column, for each of them. */
static void add_attributes(struct header *out, const struct track *tracks, size_t count,
                           const struct track *track)
{
    GTree *own = track->header->attributes;

    for (GTreeNode *node = g_tree_node_first(own); node; node = g_tree_node_next(node)) {
        const char *name = g_tree_node_key(node), *value = g_tree_node_value(node);
        g_autofree char *prefixed = g_strconcat(track->name, "_", name, NULL);
        bool differs = false;

        for (const struct track *other = tracks; other < tracks + count; other++) {
            const char *theirs = attributes_get(other->header->attributes, name);

            differs |= other->kind != TRACK_MARKERS && theirs && !g_str_equal(theirs, value);
        }
        if (track->kind != TRACK_MARKERS || g_str_equal(name, "synthetic"))
            attributes_set(out->attributes, differs ? prefixed : name, value);
    }
    for (guint i = 0; i < track->header->provenance->len; i++) {
        GTree *step = attributes_copy(track->header->provenance->pdata[i]);

        attributes_set(step, "input", track->name);
        g_ptr_array_add(out->provenance, step);
    }
}

/* Windows stay one array, with a line for each signal of each input, as wvfeat takes them. */
static bool stack_signals(struct column *stack, const struct track *track,
                          const struct column *column, struct placement *place, GError **error)
{
    if (column->shape[1] != stack->shape[1])
        return fail(error, "the windows of %s have another rate; give window the same --rate",
                    track->name);
    place->offset = column_row_bytes(stack);
    stack->names = g_renew(char *, stack->names, stack->shape[0] + column->shape[0] + 1);
    for (size_t i = 0; i < column->shape[0]; i++)
        stack->names[stack->shape[0]++] = g_strconcat(track->name, "_", column->names[i], NULL);
    stack->names[stack->shape[0]] = NULL;
    stack->width += column->width;
    if (g_strcmp0(stack->unit, column->unit) != 0)
        g_clear_pointer((char **)&stack->unit, g_free);
    return true;
}

static bool place_column(struct header *out, struct track *track, size_t index, GError **error)
{
    struct column column = track->header->columns[index];
    g_autofree char *prefixed = g_strconcat(track->name, "_", column.name, NULL);
    bool stacks = g_str_equal(out->schema, "windows") && g_str_equal(column.name, "samples") &&
                  column.type == COLUMN_F32 && column_rank(&column) == 2 && column.names;
    struct placement place = { .from = index,
                               .shared = column.type == COLUMN_TEXT &&
                                         g_strv_contains(shared_columns, column.name) };

    if (track->kind == TRACK_MARKERS)
        column.role = ROLE_CARRIED;
    if (place.shared)
        column.names = NULL;
    place.to = place.shared || stacks ? header_find(out, column.name) : NO_COLUMN;
    column.name = place.shared || stacks ? column.name : prefixed;
    if (place.to == NO_COLUMN) {
        place.to = header_add(out, column);
        if (stacks) {
            out->columns[place.to].width = out->columns[place.to].shape[0] = 0;
            g_clear_pointer(&out->columns[place.to].names, g_strfreev);
        }
    }
    if (stacks && !stack_signals(&out->columns[place.to], track, &column, &place, error))
        return false;
    g_array_append_val(track->placements, place);
    return true;
}

static const char *schema_of(const struct track *tracks, size_t count, const struct track *lead)
{
    bool keeps = g_strv_contains(NAMES("samples", "windows", "features"), lead->header->schema);

    for (const struct track *track = tracks; track < tracks + count; track++)
        keeps &= track->kind == TRACK_MARKERS ||
                 g_str_equal(track->header->schema, lead->header->schema);
    return keeps ? lead->header->schema : "table";
}

struct header *layout_merge(struct track *tracks, size_t count, GError **error)
{
    const struct track *lead = NULL;

    for (struct track *track = tracks; track < tracks + count; track++) {
        if (!classify(track, error) ||
            (lead && track->kind != TRACK_MARKERS && !check_alike(lead, track, error)))
            return NULL;
        if (!lead && track->kind != TRACK_MARKERS)
            lead = track;
    }
    for (size_t i = 0; i < count && !lead; i++)
        tracks[i].kind = TRACK_ROWS;

    bool has_hop = lead && lead->kind == TRACK_ROWS;
    OWNED(header) out = header_new(lead ? schema_of(tracks, count, lead) : "table");

    header_add(out, (struct column){ .name = "t", .type = COLUMN_TIME });
    if (has_hop)
        header_add(out, (struct column){ .name = "t_end", .type = COLUMN_TIME });
    for (struct track *track = tracks; track < tracks + count; track++) {
        track->placements = g_array_new(FALSE, FALSE, sizeof(struct placement));
        add_attributes(out, tracks, count, track);
        for (size_t i = 0; i < track->header->count; i++) {
            bool is_time = i == track->time_column || (has_hop && i == track->end_column);

            if ((!is_time || track->kind == TRACK_MARKERS) && !place_column(out, track, i, error))
                return NULL;
        }
    }
    return g_steal_pointer(&out);
}
