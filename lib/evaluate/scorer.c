#include "evaluate/scorer.h"

#include <string.h>

#include "evaluate/protocol.h"
#include "model/predictions.h"

/* It keeps only the rows that have both a label and a prediction. */
struct scorer {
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
    *column = header_find_single(in, name);
    return *column != NO_COLUMN ||
           fail(error, "the %s stream has no column '%s'; %s", in->schema, name, mend);
}

struct scorer *scorer_new(const struct header *in, const char *label, const char *group,
                          GError **error)
{
    OWNED(scorer) scorer = g_new0(struct scorer, 1);

    scorer->in = in;
    scorer->probability_columns = g_array_new(FALSE, FALSE, sizeof(size_t));
    scorer->actual = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    scorer->predicted = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    scorer->probabilities = g_array_new(FALSE, FALSE, sizeof(float));
    if (!find_classes(in, label, "add one with label FILE, or name it with --label",
                      &scorer->label_column, error) ||
        !find_classes(in, "predicted", "put classify before it", &scorer->predicted_column, error))
        return NULL;
    for (size_t i = 0; i < in->count; i++)
        if (g_str_has_prefix(in->columns[i].name, PROBABILITY_PREFIX))
            g_array_append_val(scorer->probability_columns, i);
    scorer->classes = vocabulary_new(in->columns[scorer->predicted_column].names);
    scorer->roster = roster_new(in, group, error);
    return scorer->roster ? g_steal_pointer(&scorer) : NULL;
}

void scorer_free(struct scorer *scorer)
{
    if (!scorer)
        return;
    protocol_account_clear(&scorer->account);
    units_free(scorer->units);
    g_strfreev(scorer->class_names);
    roster_free(scorer->roster);
    vocabulary_free(scorer->classes);
    g_array_unref(scorer->probability_columns);
    g_array_unref(scorer->actual);
    g_array_unref(scorer->predicted);
    g_array_unref(scorer->probabilities);
    g_free(scorer);
}

void scorer_segment(struct scorer *scorer, const struct segment *segment)
{
    roster_segment(scorer->roster, segment);
}

bool scorer_add(struct scorer *scorer, const struct block *block, GError **error)
{
    char buffers[2][NUMBER_TEXT_SIZE];

    for (size_t row = 0; row < block->rows; row++) {
        const char *label = cell_text(block, scorer->label_column, row, buffers[0]);
        const char *answer = cell_text(block, scorer->predicted_column, row, buffers[1]);

        scorer->unlabelled += !label;
        scorer->unpredicted += label && !answer;
        if (!label || !answer)
            continue;

        uint32_t actual = vocabulary_add(scorer->classes, label);
        uint32_t predicted = vocabulary_add(scorer->classes, answer);

        g_array_append_val(scorer->actual, actual);
        g_array_append_val(scorer->predicted, predicted);
        roster_add(scorer->roster, block, row);
        for (guint i = 0; i < scorer->probability_columns->len; i++) {
            size_t column = g_array_index(scorer->probability_columns, size_t, i);
            float probability = (float)block_number(block, column, row, 0);

            g_array_append_val(scorer->probabilities, probability);
        }
    }
    if (scorer->actual->len > DATASET_MAX_ROWS)
        return fail(error, "there are more than %d labelled rows to score", DATASET_MAX_ROWS);
    return vocabulary_size(scorer->classes) <= DATASET_MAX_CLASSES ||
           fail(error, "there are more than %d classes; is '%s' the right column?",
                DATASET_MAX_CLASSES, scorer->in->columns[scorer->label_column].name);
}

/* False if there are none, or some are missing. A class without a column keeps 0. */
static bool take_probabilities(const struct scorer *scorer, const uint32_t *places,
                               struct outcomes *outcomes)
{
    size_t width = scorer->probability_columns->len;
    bool any = false;

    for (size_t i = 0; i < width; i++) {
        size_t column = g_array_index(scorer->probability_columns, size_t, i);
        const char *name = scorer->in->columns[column].name + strlen(PROBABILITY_PREFIX);
        uint32_t label = vocabulary_find(scorer->classes, name);

        for (size_t row = 0; label != NO_WORD && row < outcomes->count; row++) {
            float probability = g_array_index(scorer->probabilities, float, row *width + i);

            if (isnan(probability))
                return false;
            outcomes->probabilities[row * outcomes->classes + places[label]] = probability;
            any = true;
        }
    }
    return any;
}

/* crossval leaves its account in the provenance. */
static void explain(struct scorer *scorer)
{
    struct protocol_account *account = &scorer->account;
    char **known = scorer->in->columns[scorer->predicted_column].names;
    const char *protocol = NULL, *cautions = NULL;

    for (guint i = 0; i < scorer->in->provenance->len; i++)
        if (g_strcmp0(attributes_get(scorer->in->provenance->pdata[i], "stage"), "crossval") == 0) {
            protocol = attributes_get(scorer->in->provenance->pdata[i], "protocol");
            cautions = attributes_get(scorer->in->provenance->pdata[i], "cautions");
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
    for (size_t i = known ? g_strv_length(known) : SIZE_MAX; i < vocabulary_size(scorer->classes);
         i++)
        protocol_account_caution(account, "The model has no class '%s', so those rows are wrong.",
                                 scorer->class_names[i]);
    if (scorer->unpredicted > 0)
        protocol_account_caution(account,
                                 "%zu labelled rows have no prediction and are not scored.",
                                 scorer->unpredicted);
}

struct evaluation *scorer_finish(struct scorer *scorer, const char *background, GError **error)
{
    size_t rows = scorer->actual->len, classes = vocabulary_size(scorer->classes);
    g_autofree uint32_t *places = NULL;
    OWNED(outcomes) outcomes = outcomes_new(rows, 1, classes, true);

    if (rows == 0 || !outcomes) {
        error_set(error, ERROR_DATA, "%s",
                  outcomes ? "no row has both a label and a prediction"
                           : "there is not enough memory for the predictions");
        return NULL;
    }
    scorer->class_names = vocabulary_sorted(scorer->classes, &places);
    for (size_t row = 0; row < rows; row++) {
        outcomes->actual[row] = places[g_array_index(scorer->actual, uint32_t, row)];
        outcomes->predicted[row] = places[g_array_index(scorer->predicted, uint32_t, row)];
    }
    if (!take_probabilities(scorer, places, outcomes))
        outcomes->probabilities = NULL;
    scorer->units = units_new(scorer->roster, outcomes->actual, classes, DEFAULT_FOLDS, error);
    if (!scorer->units)
        return NULL;
    explain(scorer);

    OWNED(evaluation) evaluation = evaluation_new(scorer->in, scorer->class_names, background, 1);

    evaluation->units = scorer->units;
    evaluation->protocol = &scorer->account;
    evaluation->unscored = scorer->unlabelled + scorer->unpredicted;
    return evaluation_score(evaluation, 0, outcomes, error) ? g_steal_pointer(&evaluation) : NULL;
}
