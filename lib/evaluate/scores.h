/* Every score of some outcomes, each with its interval and beside the majority baseline. */
#pragma once

#include "evaluate/confusion.h"
#include "evaluate/roc.h"

#define NO_BACKGROUND SIZE_MAX

enum measure { MEASURE_ACCURACY, MEASURE_MACRO_F1, MEASURE_KAPPA, MEASURE_ANY_F1, MEASURE_COUNT };
enum class_measure { CLASS_PRECISION, CLASS_RECALL, CLASS_F1, CLASS_AUC, CLASS_MEASURE_COUNT };

struct measure_name {
    const char *key;   /* in JSON */
    const char *title; /* for people */
};

extern const struct measure_name measure_names[MEASURE_COUNT],
    class_measure_names[CLASS_MEASURE_COUNT];

struct class_scores {
    double rows;
    struct estimate measures[CLASS_MEASURE_COUNT];
    struct roc roc;
};

struct unit_scores {
    double rows; /* 0 for a unit without labels */
    double measures[MEASURE_COUNT];
    double baseline; /* the accuracy here of always answering the whole data's majority */
};

struct scores {
    struct confusion *confusion; /* summed over the repeats */
    double rows;                 /* in one repeat */
    size_t background;           /* the class that MEASURE_ANY_F1 sets against the rest */
    struct estimate measures[MEASURE_COUNT];
    double baseline[MEASURE_COUNT]; /* of always answering the majority class */
    double auc;                     /* the mean over classes */
    double kappa_p;                 /* over units */
    double kappa_p_rows;            /* as though every row were independent */
    struct class_scores *classes;
    struct unit_scores *units;
};

/* There must be at least one outcome. NULL without memory. */
struct scores *scores_new(const struct outcomes *outcomes, size_t background);
void scores_free(struct scores *scores);
DEFINE_OWNED(scores, scores_free)

/* Accuracy, macro F1 and kappa always exist; any F1 needs a background class. */
static inline enum measure scores_measure_count(const struct scores *scores)
{
    return scores->background == NO_BACKGROUND ? MEASURE_ANY_F1 : MEASURE_COUNT;
}
