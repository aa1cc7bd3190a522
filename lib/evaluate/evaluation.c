#include "evaluate/evaluation.h"

#include <string.h>

const char evaluation_comparison_caution[] =
    "Every learner had the same folds. The best score here is partly luck, so it overstates what "
    "that learner will do; --learner auto scores the choice itself.";

struct evaluation *evaluation_new(const struct header *in, char *const *class_names,
                                  const char *background, size_t count)
{
    struct evaluation *evaluation = g_malloc0(sizeof *evaluation + count * sizeof(struct verdict));

    evaluation->class_names = class_names;
    evaluation->class_count = g_strv_length((char **)class_names);
    evaluation->synthetic = attributes_get(in->attributes, "synthetic") != NULL;
    evaluation->background = NO_BACKGROUND;
    evaluation->count = count;
    for (size_t label = 0; label < evaluation->class_count; label++)
        if (g_strcmp0(class_names[label], background) == 0)
            evaluation->background = label;
    return evaluation;
}

void evaluation_free(struct evaluation *evaluation)
{
    for (size_t i = 0; evaluation && i < evaluation->count; i++) {
        scores_free(evaluation->verdicts[i].scores);
        g_free(evaluation->verdicts[i].repeat_accuracies);
    }
    g_free(evaluation);
}

bool evaluation_score(struct evaluation *evaluation, size_t verdict, struct outcomes *outcomes,
                      GError **error)
{
    struct verdict *own = &evaluation->verdicts[verdict];
    size_t rows = evaluation->units->labelled_rows;

    units_apply(evaluation->units, outcomes);
    own->repeat_accuracies = g_new0(double, outcomes->repeats);
    for (size_t i = 0; i < outcomes->count; i++)
        own->repeat_accuracies[i / rows] += outcomes->actual[i] == outcomes->predicted[i];
    for (size_t repeat = 0; repeat < outcomes->repeats; repeat++)
        own->repeat_accuracies[repeat] /= (double)rows;
    own->scores = scores_new(outcomes, evaluation->background);
    return own->scores || fail(error, "there is not enough memory for the scores");
}

char *describe_score(double value)
{
    return isnan(value) ? g_strdup("-") : g_strdup_printf("%.3f", fabs(value) < 5e-4 ? 0 : value);
}

char *describe_interval(struct estimate estimate)
{
    return isnan(estimate.low) ? g_strdup("-")
                               : g_strdup_printf("%.2f to %.2f", estimate.low, estimate.high);
}

char *evaluation_describe(const struct evaluation *evaluation)
{
    const char *learner = evaluation->verdicts[0].learner, *how = evaluation->protocol->description;

    if (evaluation->count > 1)
        return g_strdup_printf("%zu learners, %s.", evaluation->count, how);
    return learner ? g_strdup_printf("Learner %s, %s.", learner, how)
                   : g_strdup_printf("Predictions %s.", how);
}

char *evaluation_describe_rows(const struct evaluation *evaluation)
{
    const struct units *units = evaluation->units;
    size_t majority = confusion_majority(evaluation->verdicts[0].scores->confusion);
    g_autofree char *left_out = g_strdup_printf(" and %zu left out", evaluation->unscored);

    return g_strdup_printf(
        "%zu %s scored%s. Intervals are 95%%, over %zu %s. The baseline "
        "always answers '%s'.",
        units->labelled_rows, units->labelled_rows == 1 ? "row was" : "rows were",
        evaluation->unscored ? left_out : "", units->labelled,
        units_noun(units, units->labelled != 1), evaluation->class_names[majority]);
}

static void append_p(GString *text, double p)
{
    if (p < 1e-4)
        g_string_append(text, "p < 0.0001");
    else
        g_string_append_printf(text, "p = %.2g", p);
}

static void describe_kappa(GString *text, const struct evaluation *evaluation,
                           const struct verdict *verdict)
{
    const struct units *units = evaluation->units;

    if (isnan(verdict->scores->kappa_p))
        return;
    g_string_append(text, "Kappa against 0: ");
    append_p(text, verdict->scores->kappa_p);
    if (units->labelled < units->labelled_rows) {
        g_string_append_printf(text, " over %s (", units_noun(units, true));
        append_p(text, verdict->scores->kappa_p_rows);
        g_string_append(text, " if rows were independent)");
    }
    g_string_append_c(text, '.');
}

static void describe_permutations(GString *text, const struct evaluation *evaluation,
                                  const struct verdict *verdict)
{
    static const char *const ways[] = {
        [PERMUTE_PARTICIPANTS] = "rotated between the participants of each group",
        [PERMUTE_RECORDINGS] = "rotated between each participant's recordings",
        [PERMUTE_ROWS] = "rotated within each recording",
    };
    const struct units *units = evaluation->units;

    if (evaluation->permutations == 0)
        return;
    g_string_append(text, "Permutation test: ");
    append_p(text, verdict->p_value);
    if (verdict->p_value * (double)(evaluation->permutations + 1) < 1.5)
        g_string_append(text, ", the least that this many runs can give");
    g_string_append_printf(text, ". In %zu runs with the labels ", evaluation->permutations);
    if (evaluation->permutation_level == PERMUTE_UNITS)
        g_string_append_printf(text, "exchanged between %s",
                               units->kind == UNIT_STRETCH ? "recordings"
                                                           : units_noun(units, true));
    else
        g_string_append(text, ways[evaluation->permutation_level]);
    g_string_append_printf(text, ", accuracy averaged %.3f.", verdict->chance_accuracy);
}

static void describe_repeats(GString *text, const struct evaluation *evaluation,
                             const struct verdict *verdict)
{
    size_t repeats = evaluation->protocol->repeats;
    double least = 1, most = 0;

    for (size_t repeat = 0; repeat < repeats; repeat++) {
        least = fmin(least, verdict->repeat_accuracies[repeat]);
        most = fmax(most, verdict->repeat_accuracies[repeat]);
    }
    if (repeats > 1)
        g_string_printf(text,
                        "Accuracy ran from %.3f to %.3f over the %zu repeats, which the confusion "
                        "matrix adds up.",
                        least, most, repeats);
}

static void describe_choices(GString *text, const struct evaluation *evaluation,
                             const struct verdict *verdict)
{
    for (size_t learner = 0; learner < LEARNER_AUTO; learner++)
        if (verdict->choices.learners[learner] > 0)
            g_string_append_printf(text, "%s %s %zu",
                                   text->len ? "," : "Folds won by each learner:",
                                   learner_names[learner], verdict->choices.learners[learner]);
    g_string_append(text, text->len ? "." : "");
}

static void describe_memories(GString *text, const struct evaluation *evaluation,
                              const struct verdict *verdict)
{
    for (size_t choice = 0; choice < MEMORY_CHOICE_COUNT; choice++)
        if (verdict->choices.memories[choice] > 0)
            g_string_append_printf(text, "%s %g in %zu",
                                   text->len ? "," : "Memory chosen:", memory_choices[choice],
                                   verdict->choices.memories[choice]);
    g_string_append(text, text->len ? " of the folds." : "");
}

GPtrArray *evaluation_findings(const struct evaluation *evaluation, const struct verdict *verdict)
{
    static void (*const describers[])(GString *, const struct evaluation *,
                                      const struct verdict *) = {
        describe_kappa, describe_permutations, describe_repeats, describe_choices, describe_memories
    };
    GPtrArray *findings = g_ptr_array_new_with_free_func(g_free);

    for (size_t i = 0; i < G_N_ELEMENTS(describers); i++) {
        g_autoptr(GString) text = g_string_new(NULL);

        describers[i](text, evaluation, verdict);
        if (text->len > 0)
            g_ptr_array_add(findings, g_strdup(text->str));
    }
    return findings;
}
