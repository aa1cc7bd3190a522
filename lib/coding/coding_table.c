/* Tables of intervals, and BORIS's aggregated and tabular exports. */
#include "coding/coding.h"

#include <string.h>

#include "text/csv_reader.h"
#include "text/duration.h"
#include "text/pattern.h"

enum { MAX_PREAMBLE_ROWS = 1000 };

enum part { START, END, LENGTH, LABEL, STATUS, DATE, SUBJECT, VISIT, OBSERVATION, PART_COUNT };

#define WITH_UNITS(name) name "|" name "s|" name "sec|" name "seconds|" name "ms|"
#define STARTS WITH_UNITS("start") WITH_UNITS("starttime") WITH_UNITS("onset")
#define ENDS WITH_UNITS("end") WITH_UNITS("endtime") WITH_UNITS("stop") WITH_UNITS("offset")

static const char *const part_headings[PART_COUNT] = {
    [START] = STARTS "startdt|tstart|begin|begintime|from|t|time",
    [END] = ENDS "stoptime|stopdt|to|tend|finish",
    [LENGTH] = WITH_UNITS("duration") "length",
    [LABEL] = "label|behavior|behaviour|class|activity|annotation|trialtype|event|code|type",
    [STATUS] = "status|behaviortype",
    [DATE] = "date",
    [SUBJECT] = "subject|participant",
    [VISIT] = "visit|session",
    [OBSERVATION] = "observationid",
};

struct table {
    struct coding *coding;
    struct csv_reader *reader;
    enum date_order order;
    size_t columns[PART_COUNT];
    int shifts[LENGTH + 1];
    size_t width;
    bool is_boris;
    char *observation;
    GHashTable *begun; /* BORIS's STARTs that await their STOP, by subject and behaviour */
};

static struct csv_cell cell_of(const struct table *table, const struct csv_row *row, enum part part)
{
    return csv_row_cell(row, table->columns[part]);
}

static bool read_stamp(const struct table *table, struct csv_cell cell, const char *column,
                       struct stamp *stamp, GError **error)
{
    if (!stamp_parse(cell.text, cell.length, table->order, stamp))
        return cell_refuse(cell, column, "a time", error);
    return !stamp->ambiguous || stamp_refuse_ambiguous(cell.text, error);
}

static bool read_time(const struct table *table, const struct csv_row *row, enum part part,
                      struct coded_time *time, GError **error)
{
    static const char *const names[] = { "start", "end", "duration" };
    struct csv_cell cell = cell_of(table, row, part);
    char mark = csv_reader_decimal_mark(table->reader);
    struct stamp stamp, day;
    int64_t value;

    /* What overflows as seconds is Unix time in milliseconds. */
    if (cell_scaled(cell, mark, table->shifts[part], &value) ||
        cell_scaled(cell, mark, 6, &value) || duration_parse(cell.text, &value)) {
        *time = coded_seconds(value);
        return true;
    }
    if (!read_stamp(table, cell, names[part], &stamp, error))
        return false;
    if (!stamp.has_date && part != LENGTH && table->columns[DATE] != SIZE_MAX) {
        if (!read_stamp(table, cell_of(table, row, DATE), "date", &day, error))
            return false;
        stamp.wall += day.wall;
        stamp.has_date = true;
    }
    *time = coded_stamp(&stamp);
    return true;
}

static bool take_headings(struct table *table, const struct csv_row *row)
{
    size_t *columns = table->columns;

    for (enum part part = 0; part < PART_COUNT; part++)
        columns[part] = csv_row_find(row, part_headings[part]);
    for (enum part part = START; part <= LENGTH; part++) {
        struct heading heading = heading_of(csv_row_cell(row, columns[part]).text);
        bool in_ms =
            pattern_matches("^(ms|milli)", heading.unit) || g_str_has_suffix(heading.name, "ms");

        table->shifts[part] = in_ms ? 6 : 9;
    }
    table->width = row->count;
    table->is_boris =
        csv_row_find(row, "behavioralcategory|behaviortype|mediafilepath") != SIZE_MAX;
    if (table->is_boris) { /* a study's own variables may have any of the other names */
        columns[LABEL] = csv_row_find(row, "behavior|behaviour");
        columns[VISIT] = columns[DATE] = SIZE_MAX;
    }
    if (columns[END] != SIZE_MAX && !table->is_boris)
        columns[STATUS] = SIZE_MAX;
    return columns[START] != SIZE_MAX && columns[LABEL] != SIZE_MAX &&
           MIN(columns[END], MIN(columns[LENGTH], columns[STATUS])) != SIZE_MAX;
}

static bool check_units(const struct table *table, const struct csv_row *row, GError **error)
{
    struct heading start = heading_of(cell_of(table, row, START).text);
    struct heading end =
        heading_of(cell_of(table, row, table->columns[END] != SIZE_MAX ? END : LENGTH).text);

    return (heading_check_time_unit(&start, error) && heading_check_time_unit(&end, error)) ||
           csv_reader_locate(table->reader, row, error);
}

static bool find_headings(struct table *table, GError **error)
{
    const struct csv_row *row;
    struct coded_time unused;

    for (size_t i = 0; i < MAX_PREAMBLE_ROWS && (row = csv_reader_peek(table->reader, i)); i++)
        if (take_headings(table, row)) {
            while (csv_reader_next(table->reader, NULL) != row)
                continue;
            return check_units(table, row, error);
        }
    for (enum part part = 0; part < PART_COUNT; part++)
        table->columns[part] = part == START ? 0 : part == END ? 1 : part == LABEL ? 2 : SIZE_MAX;
    table->shifts[START] = table->shifts[END] = 9;
    table->width = 3;
    row = csv_reader_peek(table->reader, 0);
    return csv_reader_check(table->reader, error) &&
           (!row || (csv_row_width(row) == 3 && read_time(table, row, START, &unused, NULL)) ||
            fail(error,
                 "%s: no row has the headings start, end and label; is it a table of "
                 "intervals, or an export from ELAN or BORIS?",
                 table->coding->name));
}

/* One date such as 25/01/2024 settles all the others. */
static void find_date_order(struct table *table)
{
    const struct csv_row *row;
    struct stamp stamp;

    for (size_t i = 0; !table->order && (row = csv_reader_peek(table->reader, i)); i++) {
        struct csv_cell cell = cell_of(table, row, table->columns[DATE] == SIZE_MAX ? START : DATE);

        if (stamp_parse(cell.text, cell.length, DATE_ORDER_UNKNOWN, &stamp))
            table->order = stamp.order;
    }
}

static bool take_event(struct table *table, const char *status, struct coded_interval interval,
                       GError **error)
{
    g_autofree char *key = g_strdup_printf("%s' of '%s", interval.label,
                                           interval.tier ? interval.tier : interval.subject);
    const struct coded_time *start = g_hash_table_lookup(table->begun, key);

    if (g_ascii_strcasecmp(status, start ? "stop" : "start") != 0)
        return fail(error, "'%s' has %.20s where %s should be", key, status,
                    start ? "STOP" : "START");
    if (!start)
        return g_hash_table_insert(table->begun, g_steal_pointer(&key),
                                   g_memdup2(&interval.start, sizeof interval.start));
    interval.end = interval.start;
    interval.start = *start;
    g_hash_table_remove(table->begun, key);
    return coding_add(table->coding, interval, error);
}

static bool take_names(struct table *table, const struct csv_row *row,
                       struct coded_interval *interval, GError **error)
{
    const char *observation = cell_of(table, row, OBSERVATION).text;

    if (!table->observation)
        table->observation = g_strdup(observation);
    if (strcmp(observation, table->observation) != 0)
        return fail(error, "a second observation starts here; export each to a file of its own");
    interval->label = cell_utf8(cell_of(table, row, LABEL), error);
    interval->visit = cell_utf8(cell_of(table, row, VISIT), error);
    interval->subject = cell_utf8(cell_of(table, row, SUBJECT), error);
    if (table->is_boris) /* its subjects are whoever is in the video */
        interval->tier = g_steal_pointer(&interval->subject);
    return !*error;
}

static bool take_row(struct table *table, const struct csv_row *row, GError **error)
{
    struct coded_interval interval = { 0 };
    const char *status = cell_of(table, row, STATUS).text;
    bool has_end = table->columns[END] != SIZE_MAX;

    if (csv_row_is_comment(row) || g_ascii_strcasecmp(status, "point") == 0)
        return true;
    if (csv_row_width(row) > table->width)
        return fail(error, "the row has %zu cells where %zu are expected", csv_row_width(row),
                    table->width);
    if (!take_names(table, row, &interval, error) ||
        !read_time(table, row, START, &interval.start, error))
        return false;
    if (!has_end && table->columns[STATUS] != SIZE_MAX)
        return take_event(table, status, interval, error);
    if (!read_time(table, row, has_end ? END : LENGTH, &interval.end, error))
        return false;
    if (!has_end) {
        int64_t length = interval.end.value / (interval.end.form == CODED_TWO_PARTS ? 60 : 1);

        if (interval.start.form == CODED_TWO_PARTS)
            return fail(error, "with a duration, write the start as H:MM:SS");
        interval.end = interval.start;
        if (__builtin_add_overflow(interval.start.value, length, &interval.end.value))
            return fail(error, "the duration is out of range");
    }
    if (interval.end.value == interval.start.value && !table->is_boris)
        return fail(error, "the interval has no length; did a spreadsheet drop the seconds?");
    return coding_add(table->coding, interval, error);
}

static bool take_rows(struct table *table, GError **error)
{
    GHashTableIter unfinished;
    void *key;

    if (!find_headings(table, error))
        return false;
    find_date_order(table);
    for (const struct csv_row *row; (row = csv_reader_next(table->reader, error));)
        if (!take_row(table, row, error))
            return csv_reader_locate(table->reader, row, error);
    g_hash_table_iter_init(&unfinished, table->begun);
    if (g_hash_table_iter_next(&unfinished, &key, NULL))
        return fail(error, "%s: '%s' has a START but no STOP", table->coding->name, (char *)key);
    return !*error;
}

bool coding_read_table(struct coding *coding, struct text_input *input, enum date_order order,
                       GError **error)
{
    OWNED(csv_reader) reader = csv_reader_new(input);
    g_autoptr(GHashTable) begun = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    struct table table = { .coding = coding, .reader = reader, .order = order, .begun = begun };
    bool is_read = take_rows(&table, error);

    g_free(table.observation);
    return is_read;
}
