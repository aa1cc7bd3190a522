#include "evaluate/scores.h"

#include <glib.h>
#include <math.h>

#include "evaluate/buckets.h"

const struct measure_name measure_names[] = {
    { "accuracy", "accuracy" },
    { "macro_f1", "macro F1" },
    { "kappa", "kappa" },
    { "any_f1", "any F1" },
};

const struct measure_name class_measure_names[] = {
    { "precision", "precision" },
    { "recall", "recall" },
    { "f1", "F1" },
    { "auc", "AUC" },
};

/* One score of a confusion matrix. */
struct reading {
    double value;
    double rows; /* that it stands on */
    bool plain;  /* it is a share of those rows */
};

/* One score, and how it changes as each unit in turn is left out. */
struct jackknife {
    struct reading whole;
    double sum, squares;
    size_t bearing;
};

static void read_overall(const struct confusion *confusion, size_t background,
                         struct reading *readings)
{
    double total = confusion->total;

    readings[MEASURE_ACCURACY] = (struct reading){ confusion_accuracy(confusion), total, true };
    readings[MEASURE_MACRO_F1] = (struct reading){ confusion_macro_f1(confusion), total, false };
    readings[MEASURE_KAPPA] = (struct reading){ confusion_kappa(confusion), total, false };
    readings[MEASURE_ANY_F1] = (struct reading){ NAN, 0, false };
    if (background != NO_BACKGROUND)
        readings[MEASURE_ANY_F1] =
            (struct reading){ confusion_any_f1(confusion, background),
                              total - confusion_at(confusion, background, background), false };
}

/* The overall scores come first, then those of each class up to its AUC. */
static size_t class_reading(size_t label)
{
    return MEASURE_COUNT + label * CLASS_AUC;
}

static void read_all(const struct confusion *confusion, size_t background, struct reading *readings)
{
    read_overall(confusion, background, readings);
    for (size_t label = 0; label < confusion->classes; label++) {
        struct reading *own = readings + class_reading(label);
        double actual = confusion->actual[label], predicted = confusion->predicted[label];

        own[CLASS_PRECISION] =
            (struct reading){ confusion_precision(confusion, label), predicted, true };
        own[CLASS_RECALL] = (struct reading){ confusion_recall(confusion, label), actual, true };
        own[CLASS_F1] =
            (struct reading){ confusion_f1(confusion, label), actual + predicted, false };
    }
}

static void add_unit(struct confusion *confusion, const struct outcomes *outcomes,
                     const struct buckets *by_unit, size_t unit, double weight)
{
    for (size_t i = 0; i < buckets_size(by_unit, unit); i++) {
        uint32_t at = buckets_at(by_unit, unit)[i];

        confusion_add(confusion, outcomes->actual[at], outcomes->predicted[at], weight);
    }
}

static void leave_out_units(struct scores *scores, const struct outcomes *outcomes,
                            const struct buckets *by_unit, struct jackknife *knives)
{
    size_t count = class_reading(outcomes->classes);
    g_autofree struct reading *readings = g_new(struct reading, count);

    read_all(scores->confusion, scores->background, readings);
    for (size_t i = 0; i < count; i++)
        knives[i].whole = readings[i];
    for (size_t unit = 0; unit < outcomes->units; unit++) {
        add_unit(scores->confusion, outcomes, by_unit, unit, -1);
        read_all(scores->confusion, scores->background, readings);
        add_unit(scores->confusion, outcomes, by_unit, unit, 1);
        for (size_t i = 0; i < count; i++) {
            double change = readings[i].value - knives[i].whole.value;

            knives[i].sum += change;
            knives[i].squares += change * change;
            knives[i].bearing += readings[i].rows != knives[i].whole.rows;
        }
    }
}

static struct spread spread_of(const struct jackknife *knife, double units,
                               const struct outcomes *outcomes)
{
    return (struct spread){
        .variance = (knife->squares - knife->sum * knife->sum / units) * (units - 1) / units,
        .units = knife->bearing,
        .independent = outcomes->independent,
        .rows = knife->whole.plain ? knife->whole.rows / (double)outcomes->repeats : 0,
    };
}

/* Kappa runs from -1 to 1, so it is treated as the share (kappa + 1) / 2. */
static void estimate_kappa(struct scores *scores, double kappa, struct spread spread)
{
    spread.variance /= 4;

    struct estimate share = share_interval((kappa + 1) / 2, spread);
    double t = kappa * sqrt(effective_size(share.value, spread));

    scores->measures[MEASURE_KAPPA] =
        (struct estimate){ kappa, 2 * share.low - 1, 2 * share.high - 1 };
    scores->kappa_p_rows = confusion_kappa_p(scores->confusion, scores->rows);
    scores->kappa_p = spread.independent ? scores->kappa_p_rows
                      : isnan(share.low)
                          ? NAN
                          : fmax(student_p(t, spread.units - 1), scores->kappa_p_rows);
}

static void estimate_all(struct scores *scores, const struct outcomes *outcomes,
                         const struct buckets *by_unit)
{
    size_t count = class_reading(outcomes->classes);
    g_autofree struct jackknife *knives = g_new0(struct jackknife, count);

    leave_out_units(scores, outcomes, by_unit, knives);
    for (size_t i = 0; i < count; i++) {
        double value = knives[i].whole.value;
        struct spread spread =
            spread_of(&knives[i], (double)knives[MEASURE_ACCURACY].bearing, outcomes);

        if (i == MEASURE_KAPPA)
            estimate_kappa(scores, value, spread);
        else if (i < MEASURE_COUNT)
            scores->measures[i] = share_interval(value, spread);
        else
            scores->classes[(i - MEASURE_COUNT) / CLASS_AUC]
                .measures[(i - MEASURE_COUNT) % CLASS_AUC] = share_interval(value, spread);
    }
}

static void measure_curves(struct scores *scores, const struct outcomes *outcomes)
{
    double sum = 0, curves = 0;

    for (size_t label = 0; label < outcomes->classes; label++) {
        struct class_scores *own = &scores->classes[label];

        roc_measure(&own->roc, outcomes, label);
        own->rows = scores->confusion->actual[label] / (double)outcomes->repeats;
        own->measures[CLASS_AUC] = own->roc.area;
        sum += own->roc.count ? own->roc.area.value : 0;
        curves += own->roc.count > 0;
    }
    scores->auc = curves > 0 ? sum / curves : NAN;
}

static void store_overall(const struct confusion *confusion, size_t background, double *values)
{
    struct reading readings[MEASURE_COUNT];

    read_overall(confusion, background, readings);
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
        values[measure] = readings[measure].value;
}

/* `scratch` starts empty. */
static void measure_parts(struct scores *scores, const struct outcomes *outcomes,
                          const struct buckets *by_unit, struct confusion *scratch)
{
    size_t majority = confusion_majority(scores->confusion);

    for (size_t unit = 0; unit < outcomes->units; unit++) {
        struct unit_scores *own = &scores->units[unit];

        add_unit(scratch, outcomes, by_unit, unit, 1);
        own->rows = scratch->total / (double)outcomes->repeats;
        own->baseline = own->rows > 0 ? scratch->actual[majority] / scratch->total : NAN;
        store_overall(scratch, scores->background, own->measures);
        add_unit(scratch, outcomes, by_unit, unit, -1);
    }
    for (size_t label = 0; label < outcomes->classes; label++)
        confusion_add(scratch, label, majority, scores->confusion->actual[label]);
    store_overall(scratch, scores->background, scores->baseline);
}

struct scores *scores_new(const struct outcomes *outcomes, size_t background)
{
    OWNED(scores) scores = g_new0(struct scores, 1);
    OWNED(confusion) scratch = confusion_new(outcomes->classes);
    OWNED(buckets) by_unit = buckets_new(outcomes->unit, outcomes->count, outcomes->units);

    scores->confusion = confusion_new(outcomes->classes);
    scores->classes = g_try_new0(struct class_scores, outcomes->classes);
    scores->units = g_try_new0(struct unit_scores, outcomes->units);
    if (!scratch || !scores->confusion || !scores->classes || !scores->units)
        return NULL;
    scores->rows = (double)outcomes->count / (double)outcomes->repeats;
    scores->background = background;
    for (size_t i = 0; i < outcomes->count; i++)
        confusion_add(scores->confusion, outcomes->actual[i], outcomes->predicted[i], 1);
    estimate_all(scores, outcomes, by_unit);
    measure_curves(scores, outcomes);
    measure_parts(scores, outcomes, by_unit, scratch);
    return g_steal_pointer(&scores);
}

void scores_free(struct scores *scores)
{
    if (!scores)
        return;
    confusion_free(scores->confusion);
    g_free(scores->classes);
    g_free(scores->units);
    g_free(scores);
}
