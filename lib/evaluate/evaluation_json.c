/* An evaluation for programs. eval-sink(1) lists the keys. */
#include <jansson.h>

#include "evaluate/evaluation.h"
#include "text/json_texts.h"

static void put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value ? value : json_null());
}

/* NaN becomes null. */
static void put_real(json_t *object, const char *key, double value)
{
    put(object, key, json_real(value));
}

static void put_count(json_t *object, const char *key, double count)
{
    put(object, key, json_integer(llround(count)));
}

static void put_estimates(json_t *object, const struct measure_name *names,
                          const struct estimate *estimates, size_t count)
{
    json_t *intervals = json_object();

    for (size_t i = 0; i < count; i++) {
        put_real(object, names[i].key, estimates[i].value);
        put(intervals, names[i].key, json_pack("[ff]", estimates[i].low, estimates[i].high));
    }
    put(object, "intervals", intervals);
}

static json_t *measures_to_json(const struct scores *scores, const double *values)
{
    json_t *object = json_object();

    for (enum measure measure = 0; measure < scores_measure_count(scores); measure++)
        put_real(object, measure_names[measure].key, values[measure]);
    return object;
}

static void put_classes(json_t *object, const struct evaluation *evaluation,
                        const struct scores *scores)
{
    json_t *matrix = json_array(), *classes = json_object();

    for (size_t label = 0; label < evaluation->class_count; label++) {
        json_t *row = json_array(), *own = json_object();

        for (size_t other = 0; other < evaluation->class_count; other++)
            json_array_append_new(
                row, json_integer(llround(confusion_at(scores->confusion, label, other))));
        json_array_append_new(matrix, row);
        put_count(own, "rows", scores->classes[label].rows);
        put_estimates(own, class_measure_names, scores->classes[label].measures,
                      CLASS_MEASURE_COUNT);
        put(classes, evaluation->class_names[label], own);
    }
    put(object, "classes",
        json_texts((const char *const *)evaluation->class_names, evaluation->class_count));
    put(object, "confusion", matrix);
    put(object, "per_class", classes);
}

static json_t *units_to_json(const struct units *units, const struct scores *scores)
{
    json_t *object = json_object();

    for (size_t unit = 0; unit < units->count; unit++)
        if (scores->units[unit].rows > 0) {
            json_t *own = measures_to_json(scores, scores->units[unit].measures);

            put_real(own, "baseline", scores->units[unit].baseline);
            put_count(own, "rows", scores->units[unit].rows);
            put(object, units->names[unit], own);
        }
    return object;
}

static void put_unless_empty(json_t *object, const char *key, json_t *value)
{
    if (json_object_size(value) > 0)
        json_object_set(object, key, value);
    json_decref(value);
}

static void put_choices(json_t *object, const struct choices *choices)
{
    json_t *learners = json_object(), *memories = json_object();

    for (size_t learner = 0; learner < LEARNER_AUTO; learner++)
        if (choices->learners[learner] > 0)
            put_count(learners, learner_names[learner], (double)choices->learners[learner]);
    for (size_t choice = 0; choice < MEMORY_CHOICE_COUNT; choice++) {
        g_autofree char *name = g_strdup_printf("%g", memory_choices[choice]);

        if (choices->memories[choice] > 0)
            put_count(memories, name, (double)choices->memories[choice]);
    }
    put_unless_empty(object, "chosen", learners);
    put_unless_empty(object, "chosen_memory", memories);
}

static json_t *verdict_to_json(const struct evaluation *evaluation, const struct verdict *verdict)
{
    const struct scores *scores = verdict->scores;
    json_t *object = json_pack("{s:s?}", "learner", verdict->learner);
    json_t *repeats = json_array();

    put_estimates(object, measure_names, scores->measures, scores_measure_count(scores));
    put_real(object, "auc", scores->auc);
    put_real(object, "kappa_p", scores->kappa_p);
    put_real(object, "kappa_p_rows", scores->kappa_p_rows);
    if (evaluation->permutations) {
        put_real(object, "p_value", verdict->p_value);
        put_real(object, "permuted_accuracy", verdict->chance_accuracy);
    }
    put_classes(object, evaluation, scores);
    if (evaluation->units->names)
        put(object, "per_group", units_to_json(evaluation->units, scores));
    for (size_t repeat = 0; repeat < evaluation->protocol->repeats; repeat++)
        json_array_append_new(repeats, json_real(verdict->repeat_accuracies[repeat]));
    put(object, "repeat_accuracies", repeats);
    put_choices(object, &verdict->choices);
    return object;
}

static json_t *protocol_to_json(const struct evaluation *evaluation)
{
    const struct protocol_account *account = evaluation->protocol;
    json_t *object = json_pack("{s:s,s:s,s:s}", "name", account->name, "description",
                               account->description, "unit", units_noun(evaluation->units, false));

    put_count(object, "units", (double)evaluation->units->labelled);
    put_count(object, "folds", (double)account->folds);
    put_count(object, "repeats", (double)account->repeats);
    put_count(object, "permutations", (double)evaluation->permutations);
    return object;
}

static void put_setting(json_t *object, const struct evaluation *evaluation)
{
    const struct scores *scores = evaluation->verdicts[0].scores;
    const GPtrArray *cautions = evaluation->protocol->cautions;
    json_t *baseline = measures_to_json(scores, scores->baseline);
    json_t *warnings =
        cautions ? json_texts((const char *const *)cautions->pdata, cautions->len) : json_array();

    put(baseline, "class",
        json_string(evaluation->class_names[confusion_majority(scores->confusion)]));
    put(object, "baseline", baseline);
    if (evaluation->background != NO_BACKGROUND)
        put(object, "background", json_string(evaluation->class_names[evaluation->background]));
    put_count(object, "rows", scores->rows);
    put_count(object, "unscored_rows", (double)evaluation->unscored);
    put(object, "protocol", protocol_to_json(evaluation));
    put(object, "synthetic", json_boolean(evaluation->synthetic));
    if (evaluation->count > 1)
        json_array_append_new(warnings, json_string(evaluation_comparison_caution));
    put(object, "cautions", warnings);
}

void evaluation_write_json(FILE *out, const struct evaluation *evaluation)
{
    json_t *object = evaluation->count == 1 ? verdict_to_json(evaluation, evaluation->verdicts)
                                            : json_pack("{s:[]}", "learners");

    for (size_t i = 0; evaluation->count > 1 && i < evaluation->count; i++)
        json_array_append_new(json_object_get(object, "learners"),
                              verdict_to_json(evaluation, &evaluation->verdicts[i]));
    put_setting(object, evaluation);
    json_dumpf(object, out, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    fputc('\n', out);
    json_decref(object);
}
