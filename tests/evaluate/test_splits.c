/* Properties of units, folds and permutations on random studies. */
#include "evaluate/folds.h"
#include "evaluate/interval.h"
#include "evaluate/permutation.h"
#include "support/unit.h"

enum { MAX_ROWS = 600, CLASSES = 3, SEEDS = 60 };

enum label_level { BY_PARTICIPANT, BY_VISIT, BY_RUN };

struct design {
    size_t participants, visits; /* 0 leaves the column empty */
    bool timed, holed;
    enum label_level labels;
};

struct study {
    struct header *header;
    struct roster *roster;
    struct units *units;
    uint32_t classes[MAX_ROWS];
    struct dataset data;
};

static void set_number(struct block *block, size_t column, size_t number, bool wanted)
{
    *block_f64(block, column, 0) = wanted ? (double)number : NAN;
}

/* Windows of 4 s, a second apart. */
static void study_make(struct study *study, struct design design, struct random *random)
{
    static const char *const names[] = { "subject", "visit", "t", "t_end" };
    size_t rows = 0;

    study->header = header_new("table");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        header_add(study->header, (struct column){ .name = names[i], .type = COLUMN_F64 });
    study->roster = roster_new(study->header, NULL, NULL);

    OWNED(block) block = block_new(study->header);

    block_add_rows(block, 1);
    for (size_t who = 0; who < MAX(design.participants, 1); who++)
        for (size_t visit = 0; visit < MAX(design.visits, 1); visit++) {
            size_t length = design.participants ? 4 + random_below(random, 12) : 200;
            size_t label = (who + (design.labels == BY_PARTICIPANT ? 0 : visit)) % CLASSES;

            for (size_t t = 0; t < length; t++) {
                if (design.labels == BY_RUN && (t == 2 || random_unit(random) < 0.2))
                    label = (label + 1) % CLASSES;
                set_number(block, 0, who, design.participants);
                set_number(block, 1, visit, design.visits);
                set_number(block, 2, t, design.timed);
                set_number(block, 3, t + 4, design.timed);
                roster_add(study->roster, block, 0);
                study->classes[rows++] = design.holed && t % 4 == 3 ? NO_CLASS : (uint32_t)label;
            }
        }
    study->data =
        (struct dataset){ .row_count = rows, .class_count = CLASSES, .classes = study->classes };
    study->units = units_new(study->roster, study->classes, CLASSES, 5, NULL);
}

static void study_clear(struct study *study)
{
    units_free(study->units);
    roster_free(study->roster);
    header_free(study->header);
}

typedef void pair_check(const struct origin *train, const struct origin *test);

/* Every row is tested once, and every pair of a training and a test row passes the check.
 * Returns the last fold. */
static struct fold *check_folds(const struct study *study, struct subset rows, size_t wanted,
                                struct random *random, pair_check *check)
{
    struct split_rules rules = { .units = study->units, .margin = 3 };
    uint32_t fold_of[MAX_ROWS];
    size_t folds = folds_deal(&rules, &study->data, rows, wanted, random, fold_of), tested = 0;
    struct fold *fold = NULL;

    for (uint32_t turn = 0; turn < MAX(folds, 1); turn++) {
        g_free(fold);
        fold = folds_divide(&rules, &study->data, rows, fold_of, turn);
        assert_true(fold->test.count > 0);
        tested += fold->test.count;
        for (size_t i = 0; i < fold->train.count; i++) {
            assert_int_not_equal(study->classes[fold->train.rows[i]], NO_CLASS);
            for (size_t j = 0; j < fold->test.count; j++)
                check(roster_at(study->roster, fold->train.rows[i]),
                      roster_at(study->roster, fold->test.rows[j]));
        }
    }
    assert_int_equal(tested, rows.count);
    return fold;
}

static void check_nested(const struct study *study, size_t wanted, struct random *random,
                         pair_check *check)
{
    g_autofree struct fold *outer =
        check_folds(study, dataset_all(&study->data), wanted, random, check);

    g_free(check_folds(study, outer->train, 3, random, check));
}

static void are_other_people(const struct origin *train, const struct origin *test)
{
    assert_int_not_equal(train->keys[ORIGIN_PARTICIPANT], test->keys[ORIGIN_PARTICIPANT]);
}

static void are_apart_in_time(const struct origin *train, const struct origin *test)
{
    assert_true(train->start >= test->end + 3 || test->start >= train->end + 3);
}

static void no_participant_is_on_both_sides_at_any_depth(void **state)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct random random = random_for(seed, 0);
        struct study study;

        study_make(&study, (struct design){ 3 + seed % 10, 2, true, seed % 2, seed % 3 }, &random);
        assert_int_equal(study.units->kind, UNIT_PARTICIPANT);
        check_nested(&study, 2 + seed % 7, &random, are_other_people);
        study_clear(&study);
    }
}

static void stretches_keep_their_margin_at_any_depth(void **state)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct random random = random_for(seed, 0);
        struct study study;

        study_make(&study, (struct design){ 0, 0, true, seed % 2, BY_RUN }, &random);
        assert_int_equal(study.units->kind, UNIT_STRETCH);
        check_nested(&study, 5, &random, are_apart_in_time);
        study_clear(&study);
    }
}

static void independent_rows_are_stratified_to_within_one(void **state)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct random random = random_for(seed, 0);
        struct study study;
        uint32_t fold_of[MAX_ROWS];
        size_t folds = 2 + seed % 9;
        double counts[CLASSES][10] = { { 0 } }, totals[CLASSES] = { 0 };

        study_make(&study, (struct design){ .labels = BY_RUN }, &random);
        assert_int_equal(study.units->kind, UNIT_ROW);
        assert_int_equal(folds_deal(&(struct split_rules){ .units = study.units }, &study.data,
                                    dataset_all(&study.data), folds, &random, fold_of),
                         folds);
        for (size_t row = 0; row < study.data.row_count; row++) {
            counts[study.classes[row]][fold_of[row]]++;
            totals[study.classes[row]]++;
        }
        for (size_t i = 0; i < CLASSES * folds; i++)
            assert_near(counts[i / folds][i % folds], totals[i / folds] / (double)folds, 0.99);
        study_clear(&study);
    }
}

/* Over one recording's labelled rows, taken as a ring: how often the class changes, and to what. */
static size_t ring_signature(const struct study *study, const uint32_t *classes, uint32_t recording)
{
    uint32_t ring[MAX_ROWS];
    size_t count = 0, signature = 0;

    for (size_t row = 0; row < study->data.row_count; row++)
        if (roster_at(study->roster, row)->keys[ORIGIN_RECORDING] == recording &&
            classes[row] != NO_CLASS)
            ring[count++] = classes[row];
    for (size_t i = 0; i < count; i++)
        signature += (size_t)(ring[i] != ring[(i + 1) % count]) << (8 * ring[i]);
    return signature;
}

static void permutations_keep_the_labels_dependence(void **state)
{
    static const enum permutation_level levels[] = { PERMUTE_UNITS, PERMUTE_RECORDINGS,
                                                     PERMUTE_ROWS };

    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct random random = random_for(seed, 0);
        struct design design = { 12, 3, true, seed % 2, seed % 3 };
        struct study study;
        uint32_t drawn[MAX_ROWS];

        study_make(&study, design, &random);

        OWNED(permuter) permuter = permuter_new(study.units, study.classes);

        assert_int_equal(permuter_level(permuter), levels[design.labels]);
        permuter_draw(permuter, &random, drawn);
        assert_memory_not_equal(drawn, study.classes, study.data.row_count * sizeof *drawn);
        for (uint32_t recording = 0; recording < 12 * 3; recording++)
            assert_int_equal(ring_signature(&study, drawn, recording),
                             ring_signature(&study, study.classes, recording));
        for (size_t row = 0, first = 0; row < study.data.row_count; row++) {
            first = study.units->of_row[row] == study.units->of_row[first] ? first : row;
            assert_int_equal(drawn[row] == NO_CLASS, study.classes[row] == NO_CLASS);
            assert_true(design.labels != BY_PARTICIPANT || drawn[row] == NO_CLASS ||
                        drawn[row] == drawn[first]);
        }
        study_clear(&study);
    }
}

/* 2 * scipy.stats.t.sf(t, freedom) */
static void student_matches_scipy(void **state)
{
    assert_near(student_p(3, 1), 0.204832764699, 1e-10);
    assert_near(student_p(-0.5, 2), 0.666666666667, 1e-10);
    assert_near(student_p(2.5, 5), 0.054490099342, 1e-10);
    assert_near(student_p(2, 28), 0.055285237642, 1e-10);
    assert_near(student_p(2, 5000), 0.045554259988, 1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_participant_is_on_both_sides_at_any_depth),
        cmocka_unit_test(stretches_keep_their_margin_at_any_depth),
        cmocka_unit_test(independent_rows_are_stratified_to_within_one),
        cmocka_unit_test(permutations_keep_the_labels_dependence),
        cmocka_unit_test(student_matches_scipy),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
