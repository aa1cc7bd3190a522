/* Each method on cases whose answers are known. */
#include "learn/classifier_parts.h"
#include "learn/cuts.h"
#include "made_up.h"

static struct classifier *fit_all(const struct made_up *made, struct learner_settings settings)
{
    return must_fit(&made->data, dataset_all(&made->data), settings);
}

/* The probability of class 1 for a row that has this first feature. */
static float second_class_at(const struct classifier *classifier, float value)
{
    g_autofree struct made_up *made = made_up_new(1, classifier->feature_count);

    made->values[0][0] = value;

    g_autofree float *probabilities =
        must_predict(classifier, &made->data, dataset_all(&made->data));

    return probabilities[1];
}

static void the_best_cut_is_that_of_a_plain_search(void **state)
{
    struct random random = { 1 };

    for (int round = 0; round < 200; round++) {
        int32_t lefts[3 * CUTS_STRIDE] = { 0 }, totals[3] = { 0 };
        size_t count = 2 + random_below(&random, MAX_BINS - 1);
        struct cuts cuts = { lefts, count, totals, 3, .least = 1, .scale = 0.5F };
        double bits[MAX_BINS], fewest = INFINITY;

        for (size_t i = 0; i < 3 * count; i++)
            lefts[i % 3 * CUTS_STRIDE + i / 3] = totals[i % 3] +=
                (int32_t)random_below(&random, 9) + (i % 3 == 0);
        for (size_t i = 0; i + 1 < count; i++) {
            int32_t left[] = { lefts[i], lefts[CUTS_STRIDE + i], lefts[2 * CUTS_STRIDE + i] };
            int32_t right[] = { totals[0] - left[0], totals[1] - left[1], totals[2] - left[2] };

            bits[i] = bits_of(left, 3, 0.5) + bits_of(right, 3, 0.5);
            fewest = MIN(fewest, bits[i]);
        }

        struct best_cut best = SIMD_CHOOSE(find_best_cut)(&cuts);

        assert_int_equal(best.allowed, count - 1);
        assert_near(best.bits, fewest, 0.01);
        assert_near(bits[best.index], fewest, 0.01);
    }
}

static void a_tree_cuts_halfway_and_learns_where_missing_goes(void **state)
{
    g_autofree struct made_up *made = made_up_new(30, 1);

    for (uint32_t missing = 0; missing < 2; missing++) {
        for (size_t row = 0; row < 30; row++) {
            made->values[0][row] = row < 10 ? -5 - (float)row : row < 20 ? (float)row - 9 : NAN;
            made->classes[row] = row < 20 ? row >= 10 : missing;
        }

        OWNED(classifier) tree =
            fit_all(made, (struct learner_settings){ .learner = LEARNER_TREE });

        assert_near(second_class_at(tree, -2), 0, 0);
        assert_near(second_class_at(tree, nextafterf(-2, 0)), 1, 0);
        assert_near(second_class_at(tree, NAN), missing, 0);
    }
}

static void an_unseen_value_goes_with_most_rows(void **state)
{
    g_autofree struct made_up *made = made_up_new(30, 1);

    for (int round = 0; round < 4; round++) {
        uint32_t commoner = round % 2;

        made->value_counts[0] = round < 2 ? 0 : 3;
        for (size_t row = 0; row < 30; row++)
            made->values[0][row] = (float)(made->classes[row] = row < 20 ? commoner : !commoner);

        OWNED(classifier) tree =
            fit_all(made, (struct learner_settings){ .learner = LEARNER_TREE });

        assert_near(second_class_at(tree, NAN), commoner, 0);
    }
}

static void pruning_removes_noise_and_keeps_the_rule(void **state)
{
    g_autofree struct made_up *made = made_up_new(1000, 4);
    struct random random = { 2 };

    for (size_t row = 0; row < 1000; row++) {
        for (size_t i = 0; i < 4; i++)
            made->values[i][row] = (float)random_below(&random, 4);
        made->classes[row] = (made->values[2][row] > 1) != (random_below(&random, 10) == 0);
    }

    OWNED(classifier) tree = fit_all(made, (struct learner_settings){ .learner = LEARNER_TREE });
    OWNED(classifier) stumps =
        fit_all(made, (struct learner_settings){ .learner = LEARNER_BAGTREE, .max_depth = 1 });
    OWNED(classifier) leafy =
        fit_all(made, (struct learner_settings){ .learner = LEARNER_BAGTREE, .min_leaf = 100 });

    assert_int_equal(tree->forest.trees->split_count, 1);
    assert_near(classifier_importances(tree)[2], 1, 1e-6);
    assert_int_equal(stumps->forest.trees->split_count, 1);
    assert_in_range(leafy->forest.trees->split_count, 2, 9);
}

/* Prediction must send each row the way that the builder did, through every kind of test. */
static void full_trees_remember_random_classes(void **state)
{
    g_autofree struct made_up *made = made_up_new(1500, 6);
    struct random random = { 3 };

    made->value_counts[0] = 400;
    for (size_t row = 0; row < 1500; row++) {
        made->classes[row] = (uint32_t)random_below(&random, CLASSES);
        for (size_t i = 0; i < 6; i++)
            made->values[i][row] = row % 7 == i ? NAN
                                   : i == 0     ? (float)random_below(&random, 400)
                                                : (float)random_normal(&random);
    }

    OWNED(classifier) tree =
        fit_all(made, (struct learner_settings){ .learner = LEARNER_EXTRA, .trees = 1 });

    assert_near(accuracy_of(tree, &made->data, dataset_all(&made->data)), 1, 0);
}

static void bins_do_not_hide_a_rare_class_at_the_edge(void **state)
{
    g_autofree struct made_up *made = made_up_new(4000, 1);

    for (size_t row = 0; row < 4000; row++) {
        made->values[0][row] = (float)row;
        made->classes[row] = row >= 3996;
    }

    OWNED(classifier) trees =
        fit_all(made, (struct learner_settings){ .learner = LEARNER_BAGTREE });

    assert_true(second_class_at(trees, 3997) > 0.8);
    assert_true(second_class_at(trees, 3990) < 0.1);
}

static void the_shortlist_keeps_the_features_that_matter(void **state)
{
    enum { WIDE = 80, COMMON = 17, RARE = 66 };
    g_autofree struct made_up *made = made_up_new(2000, 3);
    const float *columns[WIDE];
    uint32_t value_counts[WIDE] = { 0 };
    struct random random = { 5 };

    for (size_t row = 0; row < MOST_ROWS; row++) {
        made->classes[row] = row % 201 == 7 ? 2 : (uint32_t)random_below(&random, 2);
        made->values[0][row] = (float)random_unit(&random);
        made->values[1][row] = (float)(random_unit(&random) + 2 * (made->classes[row] == 1));
        made->values[2][row] = (float)(random_unit(&random) + 2 * (made->classes[row] == 2));
    }
    for (size_t i = 0; i < WIDE; i++)
        columns[i] = i == COMMON ? made->values[1]
                     : i == RARE ? made->values[2]
                                 : *made->values + i;
    made->data.feature_count = WIDE;
    made->data.columns = columns;
    made->data.value_counts = value_counts;

    OWNED(classifier) trees =
        fit_all(made, (struct learner_settings){ .learner = LEARNER_BAGTREE });
    const float *importances = classifier_importances(trees);

    assert_near(importances[COMMON] + importances[RARE], 1, 0.01);
    assert_true(importances[RARE] > 0.02);
}

static void some_learners_see_what_two_features_say_together(void **state)
{
    static const enum learner able[] = { LEARNER_BAGTREE, LEARNER_EXTRA, LEARNER_MLP,
                                         LEARNER_BAYESNET, LEARNER_SVM_RBF };
    g_autofree struct made_up *made = made_up_new(80, 2);

    made->value_counts[0] = made->value_counts[1] = 2;
    for (uint32_t row = 0; row < 80; row++) {
        made->values[0][row] = (float)(row & 1);
        made->values[1][row] = (float)(row >> 1 & 1);
        made->classes[row] = (row ^ row >> 1) & 1;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(able); i++) {
        OWNED(classifier) fitted = fit_all(made, (struct learner_settings){ .learner = able[i] });

        assert_near(accuracy_of(fitted, &made->data, dataset_all(&made->data)), 1, 0);
    }
}

static void naive_bayes_follows_its_formula(void **state)
{
    g_autofree struct made_up *made = made_up_new(4, 1);

    memcpy(made->values[0], (float[]){ 0, 2, 4, 6 }, 4 * sizeof(float));
    made->classes[2] = made->classes[3] = 1;

    /* Means 1 and 5; both variances are (2 + 0.1 * 5) / 2.1. */
    OWNED(classifier) normal = fit_all(made, (struct learner_settings){ .learner = LEARNER_BAYES });

    assert_near(second_class_at(normal, 3.5F), 1 / (1 + exp(-2 * 2.1 / 2.5)), 1e-6);

    /* The first value has 1 of class 0's 2 rows and none of class 1's: 2/9 against 1/9. */
    made->value_counts[0] = 7;

    OWNED(classifier) nominal =
        fit_all(made, (struct learner_settings){ .learner = LEARNER_BAYES });

    assert_near(second_class_at(nominal, 0), 1.0 / 3, 1e-6);
}

static void pca_keeps_the_axes_that_hold_the_variance(void **state)
{
    g_autofree struct made_up *made = made_up_new(4, 3);

    for (uint32_t row = 0; row < 4; row++) {
        made->classes[row] = row & 1;
        made->values[0][row] = 100 + 30 * (float)(row & 1);
        made->values[1][row] = 40 * (float)(row & 1);
        made->values[2][row] = (float)(row >> 1);
    }

    OWNED(classifier) raw = fit_all(made, (struct learner_settings){ .pca = true });
    OWNED(classifier) scaled =
        fit_all(made, (struct learner_settings){ .pca = true, .scale = true });
    const float *axis = raw->mappings->layers->units->weights;

    assert_int_equal(mapping_width(raw->mappings), 1);
    assert_near(fabsf(axis[0]), 0.6, 1e-6);
    assert_near(fabsf(axis[1]), 0.8, 1e-6);
    assert_int_equal(mapping_width(scaled->mappings), 2);
    assert_null(classifier_importances(raw));
}

/* Past 3,000 rows LIBSVM finds the kernels itself. */
static void the_gaussian_svm_finds_a_ring_at_either_size(void **state)
{
    g_autofree struct made_up *made = made_up_new(4000, 2);
    struct random random = { 4 };

    for (size_t row = 0; row < 4000; row++) {
        double angle = random_between(&random, 0, 2 * M_PI), radius = 1 + 3 * (double)(row % 2);

        made->classes[row] = row % 2;
        made->values[0][row] = (float)(radius * cos(angle));
        made->values[1][row] = (float)(radius * sin(angle));
    }
    for (size_t rows = 100; rows < 4000; rows += 3000) {
        OWNED(classifier) svm = must_fit(&made->data, (struct subset){ .count = rows },
                                         (struct learner_settings){ .learner = LEARNER_SVM_RBF });

        assert_near(accuracy_of(svm, &made->data, dataset_all(&made->data)), 1, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_cut_is_that_of_a_plain_search),
        cmocka_unit_test(a_tree_cuts_halfway_and_learns_where_missing_goes),
        cmocka_unit_test(an_unseen_value_goes_with_most_rows),
        cmocka_unit_test(pruning_removes_noise_and_keeps_the_rule),
        cmocka_unit_test(full_trees_remember_random_classes),
        cmocka_unit_test(bins_do_not_hide_a_rare_class_at_the_edge),
        cmocka_unit_test(the_shortlist_keeps_the_features_that_matter),
        cmocka_unit_test(some_learners_see_what_two_features_say_together),
        cmocka_unit_test(naive_bayes_follows_its_formula),
        cmocka_unit_test(pca_keeps_the_axes_that_hold_the_variance),
        cmocka_unit_test(the_gaussian_svm_finds_a_ring_at_either_size),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
