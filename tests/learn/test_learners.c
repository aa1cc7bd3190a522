/* What must hold for every learner. */
#include "made_up.h"

enum { ROWS = 600, TRAINING_ROWS = 300, ABSENT = 1, VARIANTS = 4 * LEARNER_AUTO };

static const struct subset training = { .count = TRAINING_ROWS };
static const struct subset unseen = { .first = TRAINING_ROWS, .count = ROWS - TRAINING_ROWS };

/* Each learner plain, scaled, after PCA and after both. */
static struct learner_settings variant(int index)
{
    return (struct learner_settings){ .learner = index % LEARNER_AUTO,
                                      .scale = index / LEARNER_AUTO & 1,
                                      .pca = index / LEARNER_AUTO & 2,
                                      .variance = 0.999,
                                      .trees = 5,
                                      .epochs = 15,
                                      .hidden = 20,
                                      .threads = 1 };
}

/* Three classes that two numbers and a nominal feature tell apart, among useless columns. */
static struct made_up *clusters(void)
{
    struct made_up *made = made_up_new(ROWS, 6);
    struct random random = { 1 };

    made->value_counts[2] = 5;
    for (size_t row = 0; row < ROWS; row++) {
        uint32_t class = made->classes[row] = (uint32_t[]){ 0, 2, 3 }[random_below(&random, 3)];

        made->values[0][row] = (float)(1000 + 5 * (class == 2) + random_normal(&random));
        made->values[1][row] = (float)(-5 * (class == 3) + random_normal(&random));
        made->values[2][row] = row % 4 ? (float)class : (float)random_below(&random, 4);
        made->values[3][row] = 7;
        made->values[4][row] = NAN;
        made->values[5][row] = (float)random_normal(&random);
        if (row % 10 == 0)
            made->values[random_below(&random, 3)][row] = row % 20 ? NAN : INFINITY;
    }
    return made;
}

static GByteArray *packed(const struct classifier *classifier)
{
    GByteArray *bytes = g_byte_array_new();

    classifier_pack(classifier, bytes);
    return bytes;
}

static void assert_fits_to(const GByteArray *wanted, const struct dataset *data, struct subset rows,
                           struct learner_settings settings)
{
    OWNED(classifier) classifier = must_fit(data, rows, settings);
    g_autoptr(GByteArray) got = packed(classifier);

    assert_int_equal(got->len, wanted->len);
    assert_memory_equal(got->data, wanted->data, wanted->len);
}

static void learns_and_gives_an_absent_class_nothing(void **state)
{
    g_autofree struct made_up *made = clusters();

    for (int i = 0; i < VARIANTS; i++) {
        OWNED(classifier) classifier = must_fit(&made->data, training, variant(i));
        g_autofree float *probabilities = must_predict(classifier, &made->data, unseen);
        double accuracy = accuracy_of(classifier, &made->data, unseen), confidence = 0;

        for (const float *row = probabilities; row < probabilities + unseen.count * CLASSES;
             row += CLASSES) {
            assert_true(row[ABSENT] == 0);
            confidence += row[likeliest_class(row, CLASSES)] / (double)unseen.count;
        }
        assert_near(accuracy, 1, 0.15);
        assert_near(confidence, accuracy, 0.1);
    }
}

static void depends_on_nothing_but_rows_and_settings(void **state)
{
    g_autofree struct made_up *made = clusters(), *copy = made_up_new(ROWS / 3, 6);
    uint32_t listed[ROWS / 3];
    struct subset rows = { .rows = listed, .count = ROWS / 3 };

    copy->data.value_counts = made->value_counts;
    for (uint32_t i = 0; i < ROWS / 3; i++) {
        listed[i] = ROWS - 1 - 3 * i;
        copy->classes[i] = made->classes[listed[i]];
        for (size_t feature = 0; feature < 6; feature++)
            copy->values[feature][i] = made->values[feature][listed[i]];
    }
    for (int i = 0; i < LEARNER_AUTO + 1; i++) {
        struct learner_settings settings = variant(i < LEARNER_AUTO ? i : VARIANTS - 1);
        OWNED(classifier) classifier = must_fit(&made->data, rows, settings);
        g_autoptr(GByteArray) wanted = packed(classifier);

        settings.threads = 3;
        g_setenv("ETHODUCT_SIMD", "avx2", TRUE);
        assert_fits_to(wanted, &made->data, rows, settings);
        g_setenv("ETHODUCT_SIMD", "base", TRUE);
        assert_fits_to(wanted, &copy->data, dataset_all(&copy->data), settings);
        g_unsetenv("ETHODUCT_SIMD");
    }
}

static void answers_the_same_once_unpacked_and_row_by_row(void **state)
{
    g_autofree struct made_up *made = clusters();

    for (int i = 0; i < VARIANTS; i++) {
        OWNED(classifier) fitted =
            must_fit(&made->data, (struct subset){ .count = 90 }, variant(i));
        g_autoptr(GByteArray) bytes = packed(fitted);
        OWNED(classifier) loaded =
            classifier_unpack((struct bytes){ bytes->data, bytes->len }, &made->data);
        g_autofree float *wanted = must_predict(fitted, &made->data, dataset_all(&made->data));

        assert_non_null(loaded);
        for (uint32_t row = 0; row < ROWS; row += 7) {
            g_autofree float *got =
                must_predict(loaded, &made->data, (struct subset){ .rows = &row, .count = 1 });

            assert_memory_equal(got, wanted + row * CLASSES, CLASSES * sizeof *got);
        }
    }
}

static void takes_any_values(void **state)
{
    static const float odd[] = { 0,   -0.0F,    1,         1 + 1e-7F,  1e-44F,
                                 NAN, INFINITY, -INFINITY, G_MAXFLOAT, -G_MAXFLOAT };
    struct random random = { 2 };

    for (int round = 0; round < 25 * VARIANTS; round++) {
        size_t rows = 1 + random_below(&random, 12), features = 1 + random_below(&random, 4);
        g_autofree struct made_up *made = made_up_new(2 * rows, features);

        made->value_counts[0] = (uint32_t)random_below(&random, 4);
        for (size_t feature = 0; feature < features; feature++) {
            size_t first = random_below(&random, 10), kinds = 1 + random_below(&random, 5);

            for (size_t row = 0; row < 2 * rows; row++) {
                float value = odd[(first + random_below(&random, kinds)) % G_N_ELEMENTS(odd)];

                made->classes[row] = (uint32_t)random_below(&random, CLASSES);
                made->values[feature][row] =
                    made->value_counts[feature] && isfinite(value)
                        ? (float)random_below(&random, made->value_counts[feature])
                        : value;
            }
        }

        OWNED(classifier) fitted =
            must_fit(&made->data, (struct subset){ .count = rows }, variant(round % VARIANTS));
        g_autoptr(GByteArray) bytes = packed(fitted);
        OWNED(classifier) loaded =
            classifier_unpack((struct bytes){ bytes->data, bytes->len }, &made->data);

        assert_non_null(loaded);
        assert_near(accuracy_of(loaded, &made->data, dataset_all(&made->data)),
                    accuracy_of(fitted, &made->data, dataset_all(&made->data)), 0);
    }
}

/* Beneath the file's checksum, a change is refused or still gives probabilities. */
static void survives_changed_bytes(void **state)
{
    g_autofree struct made_up *made = clusters();
    struct random random = { 3 };

    for (int i = 0; i < VARIANTS; i += 3) {
        struct learner_settings settings = variant(i);

        settings.trees = settings.hidden = 2;

        OWNED(classifier) fitted = must_fit(&made->data, (struct subset){ .count = 40 }, settings);
        g_autoptr(GByteArray) bytes = packed(fitted);

        for (size_t at = 0; at < 3 * (size_t)bytes->len; at++) {
            g_autofree uint8_t *changed = g_memdup2(bytes->data, bytes->len);

            changed[at / 3] = (uint8_t)random_below(&random, at % 3 ? 5 : 256);

            OWNED(classifier) loaded =
                classifier_unpack((struct bytes){ changed, bytes->len }, &made->data);

            if (loaded)
                g_free(must_predict(loaded, &made->data, (struct subset){ .count = 12 }));
            if (at < bytes->len)
                assert_null(classifier_unpack((struct bytes){ bytes->data, at }, &made->data));
        }
    }
}

static bool refuse(void *context, double done, double total)
{
    assert_true(done > 0 && done <= total);
    return false;
}

static void stops_when_cancelled(void **state)
{
    g_autofree struct made_up *made = clusters();
    struct fit_watcher watcher = { .report = refuse };
    GError *error = NULL;

    for (int i = 0; i < LEARNER_AUTO; i++) {
        struct learner_settings settings = variant(i);

        if (i == LEARNER_BAYES) /* it is over before it could be stopped */
            continue;
        assert_null(learner_fit(&made->data, training, &settings, &watcher, &error));
        assert_error(&error, "stopped");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(learns_and_gives_an_absent_class_nothing),
        cmocka_unit_test(depends_on_nothing_but_rows_and_settings),
        cmocka_unit_test(answers_the_same_once_unpacked_and_row_by_row),
        cmocka_unit_test(takes_any_values),
        cmocka_unit_test(survives_changed_bytes),
        cmocka_unit_test(stops_when_cancelled),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
