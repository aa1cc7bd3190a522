#include "evaluate/confusion.h"

#include <glib.h>
#include <math.h>

struct confusion *confusion_new(size_t classes)
{
    struct confusion *confusion =
        g_try_malloc0(sizeof *confusion + classes * (classes + 2) * sizeof(double));

    if (confusion) {
        confusion->classes = classes;
        confusion->actual = confusion->counts + classes * classes;
        confusion->predicted = confusion->actual + classes;
    }
    return confusion;
}

void confusion_free(struct confusion *confusion)
{
    g_free(confusion);
}

void confusion_add(struct confusion *confusion, size_t actual, size_t predicted, double weight)
{
    confusion->counts[actual * confusion->classes + predicted] += weight;
    confusion->actual[actual] += weight;
    confusion->predicted[predicted] += weight;
    confusion->total += weight;
}

static double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : NAN;
}

double confusion_accuracy(const struct confusion *confusion)
{
    double right = 0;

    for (size_t label = 0; label < confusion->classes; label++)
        right += confusion_at(confusion, label, label);
    return ratio(right, confusion->total);
}

size_t confusion_majority(const struct confusion *confusion)
{
    size_t most = 0;

    for (size_t i = 1; i < confusion->classes; i++)
        if (confusion->actual[i] > confusion->actual[most])
            most = i;
    return most;
}

double confusion_baseline(const struct confusion *confusion)
{
    return confusion->total > 0
               ? confusion->actual[confusion_majority(confusion)] / confusion->total
               : NAN;
}

double confusion_precision(const struct confusion *confusion, size_t label)
{
    return ratio(confusion_at(confusion, label, label), confusion->predicted[label]);
}

double confusion_recall(const struct confusion *confusion, size_t label)
{
    return ratio(confusion_at(confusion, label, label), confusion->actual[label]);
}

double confusion_f1(const struct confusion *confusion, size_t label)
{
    return ratio(2 * confusion_at(confusion, label, label),
                 confusion->actual[label] + confusion->predicted[label]);
}

double confusion_macro_f1(const struct confusion *confusion)
{
    double sum = 0, count = 0;

    for (size_t i = 0; i < confusion->classes; i++) {
        double f1 = confusion_f1(confusion, i);

        if (!isnan(f1)) {
            sum += f1;
            count++;
        }
    }
    return ratio(sum, count);
}

double confusion_any_f1(const struct confusion *confusion, size_t background)
{
    double actual = confusion->total - confusion->actual[background];
    double predicted = confusion->total - confusion->predicted[background];
    double missed =
        confusion->predicted[background] - confusion_at(confusion, background, background);

    return ratio(2 * (actual - missed), actual + predicted);
}

static double chance_agreement(const struct confusion *confusion)
{
    double sum = 0;

    for (size_t i = 0; i < confusion->classes; i++)
        sum += confusion->actual[i] * confusion->predicted[i];
    return ratio(sum, confusion->total * confusion->total);
}

double confusion_kappa(const struct confusion *confusion)
{
    double chance = chance_agreement(confusion);

    return ratio(confusion_accuracy(confusion) - chance, 1 - chance);
}

/* The variance under the null is that of Fleiss, Cohen and Everitt (1969). */
double confusion_kappa_p(const struct confusion *confusion, double rows)
{
    double chance = chance_agreement(confusion), variance = chance + chance * chance;

    for (size_t i = 0; i < confusion->classes; i++) {
        double actual = confusion->actual[i] / confusion->total;
        double predicted = confusion->predicted[i] / confusion->total;

        variance -= actual * predicted * (actual + predicted);
    }
    if (variance < 1e-14) /* one side never varies, so any pairing would agree as much */
        return isnan(confusion_kappa(confusion)) ? NAN : 1;
    return erfc(fabs(confusion_accuracy(confusion) - chance) / sqrt(2 * variance / rows));
}
