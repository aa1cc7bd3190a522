/* Small datasets for the learners' tests. */
#pragma once

#include "base/random.h"
#include "learn/learner.h"
#include "support/unit.h"

enum { MOST_ROWS = 4000, MOST_FEATURES = 6, CLASSES = 4 };

struct made_up {
    struct dataset data;
    float values[MOST_FEATURES][MOST_ROWS];
    const float *columns[MOST_FEATURES];
    uint32_t value_counts[MOST_FEATURES], classes[MOST_ROWS];
};

/* All zeros, and numeric. */
static inline struct made_up *made_up_new(size_t rows, size_t features)
{
    struct made_up *made = g_new0(struct made_up, 1);

    for (size_t i = 0; i < features; i++)
        made->columns[i] = made->values[i];
    made->data = (struct dataset){ rows,          features,
                                   made->columns, made->value_counts,
                                   CLASSES,       .classes = made->classes };
    return made;
}

static inline struct classifier *must_fit(const struct dataset *data, struct subset rows,
                                          struct learner_settings settings)
{
    struct classifier *classifier = learner_fit(data, rows, &settings, NULL, NULL);

    assert_non_null(classifier);
    return classifier;
}

/* Checks that they are probabilities. */
static inline float *must_predict(const struct classifier *classifier, const struct dataset *data,
                                  struct subset rows)
{
    float *probabilities = g_new(float, rows.count *CLASSES);

    assert_true(classifier_predict(classifier, data, rows, probabilities));
    for (size_t row = 0; row < rows.count; row++) {
        double total = 0;

        for (size_t c = 0; c < CLASSES; c++) {
            assert_true(probabilities[row * CLASSES + c] >= 0);
            total += probabilities[row * CLASSES + c];
        }
        assert_near(total, 1, 1e-5);
    }
    return probabilities;
}

static inline double accuracy_of(const struct classifier *classifier, const struct dataset *data,
                                 struct subset rows)
{
    g_autofree float *probabilities = must_predict(classifier, data, rows);
    double right = 0;

    for (size_t i = 0; i < rows.count; i++)
        right += likeliest_class(probabilities + i * CLASSES, CLASSES) ==
                 data->classes[subset_row(rows, i)];
    return right / (double)rows.count;
}
