#include "evaluate/tally.h"

#include <string.h>

#include "evaluate/protocol.h"
#include "model/predictions.h"

/* It keeps only the rows that have both a label and a prediction. */
struct tally {
    const struct header *in;
    size_t label_column, predicted_column;
    GArray *probability_columns; /* size_t */
    struct vocabulary *classes;
    struct roster *roster;
    GArray *actual, *predicted, *probabilities;
    size_t unlabelled, unpredicted;

    char **class_names;
    struct units *units;
    struct protocol_account account;
};

static bool find_classes(const struct header *in, const char *name, const char *mend,
                         size_t *column, GError **error)
{
    *column = header_find(in, name);
    return (*column != NO_COLUMN && in->columns[*column].width == 1) ||
           fail(error, "the %s stream has no column '%s'; %s", in->schema, name, mend);
}

struct tally *tally_new(const struct header *in, const char *label, const char *group,
                        GError **error)
{
    OWNED(tally) tally = g_new0(struct tally, 1);

    tally->in = in;
    tally->probability_columns = g_array_new(FALSE, FALSE, sizeof(size_t));
    tally->actual = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    tally->predicted = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    tally->probabilities = g_array_new(FALSE, FALSE, sizeof(float));
    if (!find_classes(in, label, "add one with label FILE, or name it with --label",
                      &tally->label_column, error) ||
        !find_classes(in, "predicted", "put classify before it", &tally->predicted_column, error))
        return NULL;
    for (size_t i = 0; i < in->count; i++)
        if (g_str_has_prefix(in->columns[i].name, PROBABILITY_PREFIX))
            g_array_append_val(tally->probability_columns, i);
    tally->classes = vocabulary_new(in->columns[tally->predicted_column].names);
    tally->roster = roster_new(in, group, error);
    return tally->roster ? g_steal_pointer(&tally) : NULL;
}

void tally_free(struct tally *tally)
{
    if (!tally)
        return;
    protocol_account_clear(&tally->account);
    units_free(tally->units);
    g_strfreev(tally->class_names);
    roster_free(tally->roster);
    vocabulary_free(tally->classes);
    g_array_unref(tally->probability_columns);
    g_array_unref(tally->actual);
    g_array_unref(tally->predicted);
    g_array_unref(tally->probabilities);
    g_free(tally);
}

void tally_segment(struct tally *tally, const struct segment *segment)
{
    roster_segment(tally->roster, segment);
}

bool tally_add(struct tally *tally, const struct block *block, GError **error)
{
    char buffers[2][NUMBER_TEXT_SIZE];

    for (size_t row = 0; row < block->rows; row++) {
        const char *label = cell_text(block, tally->label_column, row, buffers[0]);
        const char *answer = cell_text(block, tally->predicted_column, row, buffers[1]);

        tally->unlabelled += !label;
        tally->unpredicted += label && !answer;
        if (!label || !answer)
            continue;

        uint32_t actual = vocabulary_add(tally->classes, label);
        uint32_t predicted = vocabulary_add(tally->classes, answer);

        g_array_append_val(tally->actual, actual);
        g_array_append_val(tally->predicted, predicted);
        roster_add(tally->roster, block, row);
        for (guint i = 0; i < tally->probability_columns->len; i++) {
            size_t column = g_array_index(tally->probability_columns, size_t, i);
            float probability = (float)block_number(block, column, row, 0);

            g_array_append_val(tally->probabilities, probability);
        }
    }
    if (tally->actual->len > DATASET_MAX_ROWS)
        return fail(error, "there are more than %d labelled rows to score", DATASET_MAX_ROWS);
    return vocabulary_size(tally->classes) <= DATASET_MAX_CLASSES ||
           fail(error, "there are more than %d classes; is '%s' the right column?",
                DATASET_MAX_CLASSES, tally->in->columns[tally->label_column].name);
}

/* False if there are none, or some are missing. A class without a column keeps 0. */
static bool take_probabilities(const struct tally *tally, const uint32_t *places,
                               struct outcomes *outcomes)
{
    size_t width = tally->probability_columns->len;
    bool any = false;

    for (size_t i = 0; i < width; i++) {
        size_t column = g_array_index(tally->probability_columns, size_t, i);
        const char *name = tally->in->columns[column].name + strlen(PROBABILITY_PREFIX);
        uint32_t label = vocabulary_find(tally->classes, name);

        for (size_t row = 0; label != NO_WORD && row < outcomes->count; row++) {
            float probability = g_array_index(tally->probabilities, float, row *width + i);

            if (isnan(probability))
                return false;
            outcomes->probabilities[row * outcomes->classes + places[label]] = probability;
            any = true;
        }
    }
    return any;
}

/* crossval leaves its account in the provenance. */
static void explain(struct tally *tally)
{
    struct protocol_account *account = &tally->account;
    char **known = tally->in->columns[tally->predicted_column].names;
    const char *protocol = NULL, *cautions = NULL;

    for (guint i = 0; i < tally->in->provenance->len; i++)
        if (g_strcmp0(attributes_get(tally->in->provenance->pdata[i], "stage"), "crossval") == 0) {
            protocol = attributes_get(tally->in->provenance->pdata[i], "protocol");
            cautions = attributes_get(tally->in->provenance->pdata[i], "cautions");
        }
    *account = (struct protocol_account){
        .name = "none",
        .repeats = 1,
        .description = protocol ? g_strconcat("as they came from crossval: ", protocol, NULL)
                                : g_strdup("scored as they came"),
    };
    if (cautions)
        protocol_account_caution(account, "%s", cautions);
    if (!protocol)
        protocol_account_caution(account, "If the model was trained on these participants, these "
                                          "scores overstate what a new one gets.");
    for (size_t i = known ? g_strv_length(known) : SIZE_MAX; i < vocabulary_size(tally->classes);
         i++)
        protocol_account_caution(account, "The model has no class '%s', so those rows are wrong.",
                                 tally->class_names[i]);
    if (tally->unpredicted > 0)
        protocol_account_caution(account,
                                 "%zu labelled rows have no prediction and are not scored.",
                                 tally->unpredicted);
}

struct evaluation *tally_finish(struct tally *tally, const char *background, GError **error)
{
    size_t rows = tally->actual->len, classes = vocabulary_size(tally->classes);
    g_autofree uint32_t *places = NULL;
    OWNED(outcomes) outcomes = outcomes_new(rows, 1, classes, true);

    if (rows == 0 || !outcomes) {
        error_set(error, ERROR_DATA, "%s",
                  outcomes ? "no row has both a label and a prediction"
                           : "there is not enough memory for the predictions");
        return NULL;
    }
    tally->class_names = vocabulary_sorted(tally->classes, &places);
    for (size_t row = 0; row < rows; row++) {
        outcomes->actual[row] = places[g_array_index(tally->actual, uint32_t, row)];
        outcomes->predicted[row] = places[g_array_index(tally->predicted, uint32_t, row)];
    }
    if (!take_probabilities(tally, places, outcomes))
        outcomes->probabilities = NULL;
    tally->units = units_new(tally->roster, outcomes->actual, classes, DEFAULT_FOLDS, error);
    if (!tally->units)
        return NULL;
    explain(tally);

    OWNED(evaluation) evaluation = evaluation_new(tally->in, tally->class_names, background, 1);

    evaluation->units = tally->units;
    evaluation->protocol = &tally->account;
    evaluation->unscored = tally->unlabelled + tally->unpredicted;
    return evaluation_score(evaluation, 0, outcomes, error) ? g_steal_pointer(&evaluation) : NULL;
}
