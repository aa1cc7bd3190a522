/* Agreement by episode, as text and as JSON. */
#include <math.h>

#include "episode/agreement.h"
#include "text/duration.h"
#include "text/grid.h"

enum { PERCENT = -1 };

static const struct figure {
    const char *key, *heading;
    int decimals; /* PERCENT for a signed percentage */
} figures[] = {
    { "hours", "hours", 2 },
    { "coded", "coder", 0 },
    { "detected", "model", 0 },
    { "count_error", "error", PERCENT },
    { "coded_minutes", "coder's min", 1 },
    { "detected_minutes", "model's min", 1 },
    { "minutes_error", "error", PERCENT },
    { "matched", "matched", 0 },
    { "precision", "precision", 3 },
    { "recall", "recall", 3 },
    { "f1", "F1", 3 },
    { "same_class", "same class", 3 },
    { "onset_error", "onset error, s", 1 },
    { "onset_bias", "late by, s", 1 },
    { "missed", "missed", 0 },
    { "false_alarms", "false alarms", 0 },
    { "false_alarms_per_hour", "per hour", 1 },
};

/* Where each of the text's tables starts among the figures, and where the last ends. */
static const size_t table_starts[] = { 0, 7, 12, G_N_ELEMENTS(figures) };

static json_t *match_to_json(const struct episode_match *match)
{
    struct match_scores scores = episode_match_scores(match);
    const double values[G_N_ELEMENTS(figures)] = {
        (double)match->observed / HOUR,
        (double)match->coded,
        (double)match->detected,
        scores.count_error,
        (double)match->coded_time / MINUTE,
        (double)match->detected_time / MINUTE,
        scores.time_error,
        (double)match->matched,
        scores.precision,
        scores.recall,
        scores.f1,
        scores.same_class,
        scores.onset_error,
        scores.onset_bias,
        (double)match->missed,
        (double)match->false_alarms,
        scores.false_alarms_per_hour,
    };
    json_t *object = json_object();

    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        json_object_set_new(object, figures[i].key,
                            isnan(values[i])           ? json_null()
                            : figures[i].decimals == 0 ? json_integer((json_int_t)values[i])
                                                       : json_real(values[i]));
    return object;
}

/* Errors in opposite directions cancel in the sum, but not here. */
static json_t *mean_size(json_t *participants, const char *key)
{
    const char *name;
    json_t *participant;
    double sum = 0, count = 0;

    json_object_foreach(participants, name, participant)
    {
        sum += fabs(json_number_value(json_object_get(participant, key)));
        count += json_is_number(json_object_get(participant, key));
    }
    return count > 0 ? json_real(sum / count) : json_null();
}

json_t *agreement_to_json(const struct agreement *agreement)
{
    g_autoptr(GArray) onset_errors = g_array_new(FALSE, FALSE, sizeof(double));
    struct episode_match sum = { .onset_errors = onset_errors };
    json_t *participants = json_object();

    for (GTreeNode *node = g_tree_node_first(agreement->matches); node;
         node = g_tree_node_next(node)) {
        const struct episode_match *match = g_tree_node_value(node);

        episode_match_add(&sum, match);
        if (match->observed > 0)
            json_object_set_new(participants, g_tree_node_key(node), match_to_json(match));
    }

    json_t *object = match_to_json(&sum);

    json_object_set_new(object, "mean_count_error", mean_size(participants, "count_error"));
    json_object_set_new(object, "mean_minutes_error", mean_size(participants, "minutes_error"));
    json_object_set_new(object, "from_intervals", json_boolean(agreement->stretch.knows_onsets));
    json_object_set_new(object, "per_participant", participants);
    return object;
}

static void add_row(struct grid *grid, const char *name, const json_t *match, size_t table)
{
    grid_row(grid, name);
    for (size_t i = table_starts[table]; i < table_starts[table + 1]; i++) {
        const json_t *value = json_object_get(match, figures[i].key);

        if (!json_is_number(value))
            grid_cell(grid, "-");
        else if (figures[i].decimals == PERCENT)
            grid_cell(grid, "%+.0f%%", 100 * json_number_value(value));
        else
            grid_cell(grid, "%.*f", figures[i].decimals, json_number_value(value));
    }
}

static void write_table(FILE *out, const json_t *results, size_t table)
{
    OWNED(grid) grid = grid_new();
    json_t *participants = json_object_get(results, "per_participant"), *participant;
    const char *name;

    grid_row(grid, "participant");
    for (size_t i = table_starts[table]; i < table_starts[table + 1]; i++)
        grid_cell(grid, "%s", figures[i].heading);
    json_object_foreach(participants, name, participant) if (json_object_size(participants) > 1)
        add_row(grid, *name ? name : "not named", participant, table);
    add_row(grid, "all", results, table);
    fputc('\n', out);
    grid_write(out, grid);
}

void agreement_write_text(FILE *out, const struct agreement *agreement)
{
    json_t *results = agreement_to_json(agreement);
    const json_t *count_error = json_object_get(results, "mean_count_error");

    text_paragraph(out,
                   "Episodes of any class, the coder's and the model's, in the time that both saw. "
                   "Two match if they overlap, and each matches at most one. A miss or a false "
                   "alarm overlaps none.");
    if (!agreement->stretch.knows_onsets)
        text_paragraph(out, "Caution: The coder's episodes are the runs of the rows' labels, which "
                            "join close ones. Labels attached by the label stage keep them apart.");
    for (size_t table = 0; table + 1 < G_N_ELEMENTS(table_starts); table++)
        write_table(out, results, table);
    if (json_object_size(json_object_get(results, "per_participant")) > 1 &&
        json_is_number(count_error)) {
        fputc('\n', out);
        text_paragraph(out,
                       "For the average participant the count is off by %.0f%%, and the "
                       "minutes by %.0f%%.",
                       100 * json_number_value(count_error),
                       100 * json_number_value(json_object_get(results, "mean_minutes_error")));
    }
    json_decref(results);
}
