#include "table/table_stream.h"

#include <string.h>

#include "stage/watch.h"
#include "text/duration.h"
#include "text/pattern.h"
#include "text/spellings.h"

/* A learner must not see what merely names a row, nor an earlier prediction. */
#define CARRIED_HEADINGS                                                                           \
    "^(id|row|index|name|file|filename|date|timestamp|notes?|comments?|remarks?|codedepisodes|"    \
    "predicted)$"

enum known { LABEL, SUBJECT, VISIT, SYNTHETIC, TIME, TIME_END, KNOWN_COUNT };

static const struct {
    const char *name, *headings;
} known_columns[KNOWN_COUNT] = {
    [LABEL] = { "label", "label|class" },
    [SUBJECT] = { "subject",
                  "subject|subjectid|participant|participantid|child|childid|patient|patientid" },
    [VISIT] = { "visit", "visit|session" },
    [SYNTHETIC] = { "synthetic", "synthetic" },
    [TIME] = { "t", "t" },
    [TIME_END] = { "t_end", "tend" },
};

struct relay {
    struct stage *stage;
    struct table *table;
    size_t known[KNOWN_COUNT]; /* the table's columns */
    GArray *sources;           /* for each of the stream's columns, the table's */
    GPtrArray *spellings;      /* for each of the table's */
    struct segment *segment;
};

static bool find_named(const struct table *table, const char *name, size_t *index, GError **error)
{
    for (int exact = 1; exact >= 0; exact--)
        for (*index = 0; *index < table->columns->len; ++*index)
            if ((exact ? strcmp : g_ascii_strcasecmp)(table_column(table, *index)->name, name) == 0)
                return true;
    return fail(error, "%s has no column '%s'", table->name, name);
}

static bool mark_named(const struct table *table, const char *list, bool *marks, GError **error)
{
    g_auto(GStrv) names = g_strsplit(list ? list : "", ",", -1);
    size_t index;

    for (char **name = names; *name; name++) {
        if (!find_named(table, g_strstrip(*name), &index, error))
            return false;
        marks[index] = true;
    }
    return true;
}

static bool find_known(struct relay *relay, const struct table_roles *roles, GError **error)
{
    const struct table *table = relay->table;
    size_t count = table->columns->len, *known = relay->known;
    g_autofree struct csv_cell *names = g_new0(struct csv_cell, count);

    for (size_t i = 0; i < count; i++)
        names[i].text = table_column(table, i)->name;
    for (enum known kind = 0; kind < KNOWN_COUNT; kind++)
        known[kind] = csv_row_find(&(struct csv_row){ .cells = names, .count = count },
                                   known_columns[kind].headings);
    for (enum known kind = TIME; kind <= TIME_END; kind++)
        if (known[kind] != SIZE_MAX && (table_column(table, known[kind])->kind != TABLE_NUMBERS ||
                                        !g_ascii_islower(*names[known[kind]].text)))
            known[kind] = SIZE_MAX; /* T may be a temperature */
    if (table->arff && table_column(table, count - 1)->levels && known[LABEL] == SIZE_MAX)
        known[LABEL] = count - 1;
    if ((roles->label && !find_named(table, roles->label, &known[LABEL], error)) ||
        (roles->subject && !find_named(table, roles->subject, &known[SUBJECT], error)))
        return false;
    for (enum known kind = SUBJECT; kind < KNOWN_COUNT; kind++)
        if (known[kind] == known[LABEL])
            known[kind] = SIZE_MAX;
    return true;
}

static void add_column(struct relay *relay, struct header *header, struct column column,
                       size_t source)
{
    column.names = column.type == COLUMN_TEXT ? table_column(relay->table, source)->levels : NULL;
    header_add(header, column);
    g_array_append_val(relay->sources, source);
}

static void add_columns(struct relay *relay, struct header *header, size_t index, bool is_carried,
                        bool is_nominal)
{
    const struct table_column *source = table_column(relay->table, index);
    struct column column = { .name = source->name };
    enum known kind = 0;

    while (kind < KNOWN_COUNT && relay->known[kind] != index)
        kind++;
    if (kind < KNOWN_COUNT) {
        column.type = kind >= TIME ? COLUMN_TIME : COLUMN_TEXT;
        if ((kind == SUBJECT || kind == VISIT) &&
            g_ascii_strcasecmp(source->name, known_columns[kind].name) != 0)
            add_column(relay, header, column, index); /* so that --group can use the file's name */
        column.name = known_columns[kind].name;
        if (kind != SYNTHETIC)
            add_column(relay, header, column, index);
        return;
    }

    g_autofree char *renamed = NULL;

    for (kind = LABEL; kind <= SUBJECT; kind++)
        if (strcmp(source->name, known_columns[kind].name) == 0) { /* another was chosen as it */
            renamed = g_strconcat("other_", source->name, NULL);
            column.name = renamed;
            is_carried = true;
        }
    is_carried = is_carried || source->kind == TABLE_NOTES ||
                 pattern_matches(CARRIED_HEADINGS, heading_of(source->name).name);
    column.type = source->kind == TABLE_NUMBERS && !is_nominal ? COLUMN_F64 : COLUMN_TEXT;
    column.role = is_carried && !is_nominal ? ROLE_CARRIED : ROLE_FEATURE;
    add_column(relay, header, column, index);
}

static bool begin(struct relay *relay, const struct table_roles *roles, const struct csv_row *first,
                  GError **error)
{
    size_t count = relay->table->columns->len;
    g_autofree bool *carried = g_new0(bool, count), *nominal = g_new0(bool, count);
    OWNED(header) header = header_new("table");

    if (count > HEADER_MAX_COLUMNS)
        return fail(error, "%s is over the limit of %d columns", relay->table->name,
                    HEADER_MAX_COLUMNS);
    if (!find_known(relay, roles, error) ||
        !mark_named(relay->table, roles->carried, carried, error) ||
        !mark_named(relay->table, roles->nominal, nominal, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        add_columns(relay, header, i, carried[i], nominal[i]);
        g_ptr_array_add(relay->spellings, spellings_new());
    }
    if (cell_says_yes(csv_row_cell(first, relay->known[SYNTHETIC])))
        attributes_set(header->attributes, "synthetic", "yes");
    return stage_begin(relay->stage, g_steal_pointer(&header), error);
}

static bool read_text(const struct relay *relay, const struct csv_row *row, size_t index,
                      const char **text, GError **error)
{
    enum { MAX_SPELLINGS = 100000 };
    struct csv_cell cell = csv_row_cell(row, index);

    *text = NULL;
    if (relay->table->arff ? cell.length == 0 : cell_is_missing(cell))
        return true;

    const struct table_column *column = table_column(relay->table, index);
    GHashTable *spellings = relay->spellings->pdata[index];

    if (column->levels && !g_strv_contains((const char *const *)column->levels, cell.text))
        return cell_refuse(cell, column->name, "among the values that its @attribute declares",
                           error);
    *text = cell_utf8(cell, error);
    if (*text && !column->levels && g_hash_table_size(spellings) < MAX_SPELLINGS)
        *text = spellings_unify(spellings, *text);
    return *text != NULL;
}

static bool follow_segment(struct relay *relay, const struct csv_row *row, GError **error)
{
    struct segment next = { .source = relay->table->name };
    double seconds;

    if (!read_text(relay, row, relay->known[SUBJECT], &next.subject, error) ||
        !read_text(relay, row, relay->known[VISIT], &next.visit, error))
        return false;
    if (relay->segment && g_strcmp0(next.subject, relay->segment->subject) == 0 &&
        g_strcmp0(next.visit, relay->segment->visit) == 0)
        return true;
    if (cell_number(csv_row_cell(row, relay->known[TIME]), relay->table->decimal_mark, &seconds) &&
        is_unix_time(seconds))
        next.clock = CLOCK_KIND_UNIX;
    segment_free(relay->segment);
    relay->segment = segment_copy(&next);
    stage_emit_segment(relay->stage, &next);
    return true;
}

static bool fill_cell(const struct relay *relay, const struct csv_row *row, size_t index,
                      struct block *out, GError **error)
{
    const struct column *column = &out->header->columns[index];
    size_t source = g_array_index(relay->sources, size_t, index), at = out->rows - 1;
    struct csv_cell cell = row->cells[source];
    char mark = relay->table->decimal_mark;
    const char *text;

    if (column->type == COLUMN_TEXT) {
        if (!read_text(relay, row, source, &text, error))
            return false;
        block_set_text(out, index, at, text);
        return true;
    }
    return (column->type == COLUMN_TIME ? cell_scaled(cell, mark, 9, block_i64(out, index, at))
                                        : cell_number(cell, mark, block_f64(out, index, at))) ||
           cell_is_missing(cell) ||
           cell_refuse(cell, column->name, "a number; mend it, or name the column in --nominal",
                       error);
}

static bool add_row(const struct relay *relay, const struct csv_row *row, GError **error)
{
    struct block *out = stage_output(relay->stage);

    stage_add_rows(relay->stage, 1);
    for (size_t i = 0; i < out->header->count; i++)
        if (!fill_cell(relay, row, i, out, error)) {
            out->rows--; /* the stream ends here, without the half-filled row */
            return false;
        }
    return true;
}

static bool send_rows(struct relay *relay, const struct table_roles *roles, GError **error)
{
    struct table *table = relay->table;
    const struct csv_row *row = table_next(table, error);

    if (!row)
        return fail(error, "%s has no rows", table->name);
    if (!begin(relay, roles, row, error))
        return false;
    for (; row && stage_running(relay->stage); row = table_next(table, error)) {
        if (!follow_segment(relay, row, error) || !add_row(relay, row, error)) {
            g_prefix_error(error, "%s:%zu: ", table->name, row->line);
            return false;
        }
    }
    stage_note_cut_line(relay->stage, table->name, table->cut_line);
    return !*error;
}

bool table_stream_send(struct stage *stage, struct table *table, const struct table_roles *roles,
                       GError **error)
{
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GPtrArray) spellings =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    struct relay relay = {
        .stage = stage, .table = table, .sources = sources, .spellings = spellings
    };
    bool is_sent = send_rows(&relay, roles, error);

    segment_free(relay.segment);
    return is_sent;
}
