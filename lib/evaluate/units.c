#include "evaluate/units.h"

#include <math.h>
#include <string.h>

/* Visits and recordings are not held out if more than this share of the rows would then be of a
 * class that training never saw, as with one capture of each behaviour. */
#define MAX_UNSEEN_SHARE 0.1

struct census {
    size_t values;  /* distinct ones, among labelled rows */
    size_t unnamed; /* labelled rows without a value */
    size_t first_unnamed;
    size_t confined; /* labelled rows whose class occurs under one value only */
};

static struct census take_census(const struct roster *roster, enum origin_key key,
                                 const uint32_t *classes, size_t class_count)
{
    struct census census = { 0 };
    g_autofree bool *seen = g_new0(bool, vocabulary_size(roster->values[key]) + 1);
    g_autofree struct home {
        size_t rows;
        uint32_t value;
        bool shared;
    } *homes = g_new0(struct home, class_count);

    for (size_t row = 0; row < roster->rows->len; row++) {
        uint32_t value = roster_at(roster, row)->keys[key];

        if (classes[row] == NO_CLASS)
            continue;
        if (value == NO_WORD) {
            census.first_unnamed = census.unnamed++ ? census.first_unnamed : row;
            continue;
        }

        struct home *home = &homes[classes[row]];

        census.values += !seen[value];
        seen[value] = true;
        home->shared |= home->rows++ > 0 && home->value != value;
        home->value = value;
    }
    for (size_t label = 0; label < class_count; label++)
        census.confined += homes[label].shared ? 0 : homes[label].rows;
    return census;
}

static bool check_named(struct census census, const char *column, GError **error)
{
    return census.unnamed == 0 ||
           fail(error,
                "%zu labelled rows have no %s, from row %zu on, so they could share a group with "
                "any other row; fill it in or leave them out",
                census.unnamed, column, census.first_unnamed + 1);
}

static bool choose_kind(struct units *units, const uint32_t *classes, size_t class_count,
                        GError **error)
{
    const struct roster *roster = units->roster;
    const char *column = roster->group_column;
    struct census census[ORIGIN_KEY_COUNT];
    size_t timed = 0;

    for (enum origin_key key = 0; key < ORIGIN_KEY_COUNT; key++)
        census[key] = take_census(roster, key, classes, class_count);
    units->participants = census[ORIGIN_PARTICIPANT].values;
    units->recordings = census[ORIGIN_RECORDING].values;
    if (column) {
        units->kind = strcmp(column, "subject") == 0 ? UNIT_PARTICIPANT : UNIT_GROUP;
        return check_named(census[ORIGIN_GROUP], column, error) &&
               (census[ORIGIN_GROUP].values > 1 ||
                fail(error,
                     "every labelled row has the same %s, so none can be held out; add another, "
                     "or leave out --group",
                     column));
    }
    units->kind = UNIT_PARTICIPANT;
    if (units->participants > 0 && !check_named(census[ORIGIN_PARTICIPANT], "subject", error))
        return false;
    if (units->participants > 1)
        return true;
    for (units->kind = UNIT_VISIT; units->kind <= UNIT_RECORDING; units->kind++) {
        struct census own = census[units->kind];

        if (own.values > 1 && own.unnamed == 0 &&
            (double)own.confined <= MAX_UNSEEN_SHARE * (double)units->labelled_rows)
            return true;
    }
    for (size_t row = 0; row < units->rows; row++)
        timed += classes[row] != NO_CLASS && !isnan(roster_at(roster, row)->start);
    units->kind = timed > 0 ? UNIT_STRETCH : UNIT_ROW;
    return timed == 0 || timed == units->labelled_rows ||
           fail(error, "%zu labelled rows have no time t; fill it in or leave them out",
                units->labelled_rows - timed);
}

static int compare_in_time(const void *first, const void *second, void *roster)
{
    const struct origin *a = roster_at(roster, *(const uint32_t *)first);
    const struct origin *b = roster_at(roster, *(const uint32_t *)second);
    double a_start = fmax(a->start, -INFINITY), b_start = fmax(b->start, -INFINITY);

    if (a->keys[ORIGIN_RECORDING] != b->keys[ORIGIN_RECORDING])
        return a->keys[ORIGIN_RECORDING] < b->keys[ORIGIN_RECORDING] ? -1 : 1;
    return (a_start > b_start) - (a_start < b_start);
}

static void cut_stretches(struct units *units, const uint32_t *classes, size_t stretches)
{
    size_t recordings = vocabulary_size(units->roster->values[ORIGIN_RECORDING]);
    g_autofree size_t *labelled = g_new0(size_t, recordings), *passed = g_new0(size_t, recordings);

    units->count = MIN(stretches, units->labelled_rows);
    for (size_t row = 0; row < units->rows; row++)
        labelled[roster_at(units->roster, row)->keys[ORIGIN_RECORDING]] += classes[row] != NO_CLASS;
    for (size_t i = 0; i < units->rows; i++) {
        uint32_t row = units->chronological[i];
        uint32_t recording = roster_at(units->roster, row)->keys[ORIGIN_RECORDING];
        size_t stretch = passed[recording] * units->count / MAX(labelled[recording], 1);

        units->of_row[row] = (uint32_t)MIN(stretch, units->count - 1);
        passed[recording] += classes[row] != NO_CLASS;
    }
}

/* Rows without a value, none of which has a label, make one more unit. */
static void take_values(struct units *units, enum origin_key key)
{
    g_autofree uint32_t *places = NULL;
    size_t values = vocabulary_size(units->roster->values[key]);

    units->names = vocabulary_sorted(units->roster->values[key], &places);
    units->count = values + 1;
    for (size_t i = 0; key == ORIGIN_RECORDING && i < values; i++) {
        g_free(units->names[i]);
        units->names[i] = g_strdup_printf("%zu", i + 1);
        places[i] = (uint32_t)i;
    }
    for (size_t row = 0; row < units->rows; row++) {
        uint32_t value = roster_at(units->roster, row)->keys[key];

        units->of_row[row] = value == NO_WORD ? (uint32_t)values : places[value];
    }
}

struct units *units_new(struct roster *roster, const uint32_t *classes, size_t class_count,
                        size_t stretches, GError **error)
{
    OWNED(units) units = g_new0(struct units, 1);

    roster_join_simultaneous(roster);
    units->roster = roster;
    units->rows = units->count = roster->rows->len;
    units->of_row = g_new(uint32_t, units->rows);
    units->chronological = g_new(uint32_t, units->rows);
    for (uint32_t row = 0; row < units->rows; row++) {
        units->of_row[row] = units->chronological[row] = row;
        units->labelled_rows += classes[row] != NO_CLASS;
    }
    if (!choose_kind(units, classes, class_count, error))
        return NULL;
    g_qsort_with_data(units->chronological, (int)units->rows, sizeof(uint32_t), compare_in_time,
                      roster);
    if (units->kind == UNIT_STRETCH)
        cut_stretches(units, classes, stretches);
    else if (units->kind != UNIT_ROW)
        take_values(units, (enum origin_key)units->kind);

    g_autofree bool *labelled = g_new0(bool, units->count);

    for (size_t row = 0; row < units->rows; row++)
        if (classes[row] != NO_CLASS && !labelled[units->of_row[row]]) {
            labelled[units->of_row[row]] = true;
            units->labelled++;
        }
    return g_steal_pointer(&units);
}

void units_free(struct units *units)
{
    if (!units)
        return;
    g_free(units->of_row);
    g_free(units->chronological);
    g_strfreev(units->names);
    g_free(units);
}

void units_apply(const struct units *units, struct outcomes *outcomes)
{
    size_t kept = 0, classes = outcomes->classes;

    for (size_t i = 0; i < outcomes->count; i++) {
        if (outcomes->actual[i] == NO_CLASS)
            continue;
        if (outcomes->probabilities)
            memmove(outcomes->probabilities + kept * classes, outcomes->probabilities + i * classes,
                    classes * sizeof(float));
        outcomes->actual[kept] = outcomes->actual[i];
        outcomes->predicted[kept] = outcomes->predicted[i];
        outcomes->unit[kept++] = units->of_row[i % units->rows];
    }
    outcomes->count = kept;
    outcomes->units = units->count;
    outcomes->independent = units->labelled == units->labelled_rows;
}

const char *units_noun(const struct units *units, bool plural)
{
    static const char *const nouns[][2] = {
        { "group", "groups" },
        { "participant", "participants" },
        { "visit", "visits" },
        { "recording", "recordings" },
        { "stretch of time", "stretches of time" },
        { "row", "rows" },
    };

    return nouns[units->kind][plural];
}
