/* A confusion matrix, and every score that follows from one. A score that is undefined, such as
 * the precision of a class that was never predicted, is NaN. */
#pragma once

#include <stddef.h>

#include "base/owned.h"

struct confusion {
    size_t classes;
    double total;
    double *actual, *predicted; /* the sums of each row and column */
    double counts[];            /* a row for each actual class */
};

/* All zeros; NULL without memory. */
struct confusion *confusion_new(size_t classes);
void confusion_free(struct confusion *confusion);
DEFINE_OWNED(confusion, confusion_free)

/* The weight may be a length of time, or negative to take rows back. */
void confusion_add(struct confusion *confusion, size_t actual, size_t predicted, double weight);

static inline double confusion_at(const struct confusion *confusion, size_t actual,
                                  size_t predicted)
{
    return confusion->counts[actual * confusion->classes + predicted];
}

double confusion_accuracy(const struct confusion *confusion);

/* The commonest actual class. Always answering it scores confusion_baseline. */
size_t confusion_majority(const struct confusion *confusion);
double confusion_baseline(const struct confusion *confusion);

double confusion_precision(const struct confusion *confusion, size_t label);
double confusion_recall(const struct confusion *confusion, size_t label);
double confusion_f1(const struct confusion *confusion, size_t label);

/* The mean F1 of the classes that occur or were predicted. */
double confusion_macro_f1(const struct confusion *confusion);

/* The F1 of "any other class" against the background class. */
double confusion_any_f1(const struct confusion *confusion, size_t background);

/* Cohen's kappa. */
double confusion_kappa(const struct confusion *confusion);

/* The two-sided p of kappa = 0, were the matrix made of this many independent rows. */
double confusion_kappa_p(const struct confusion *confusion, double rows);
