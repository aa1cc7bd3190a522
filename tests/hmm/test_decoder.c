#include "base/random.h"
#include "hmm/decoder.h"
#include "hmm/train.h"
#include "support/unit.h"

enum { WIDTH = 2, SYMBOLS = 3, MOST_STATES = 5 };

static void draw_chances(double *values, size_t count, double zeros, struct random *random)
{
    for (size_t i = 0; i < count; i++)
        values[i] = random_unit(random) < zeros ? 0 : random_unit(random);
    values[random_below(random, count)] += 0.5;
    hmm_normalize(values, count);
}

/* One Gaussian and one categorical column. Every other seed forbids some transitions. */
static struct hmm *draw_model(uint64_t seed, struct random *random)
{
    char *names[] = { "a", "b", "c", "d", "e", NULL };
    size_t states = 1 + seed % MOST_STATES;
    struct hmm *model = hmm_new(names + MOST_STATES - states);

    hmm_add_emission(model, HMM_GAUSSIAN, "x", NULL, NULL);
    hmm_add_emission(model, HMM_CATEGORICAL, "y", NULL, names + MOST_STATES - SYMBOLS);
    model->weight = seed % 3 ? 1 : 0.4;
    draw_chances(model->start, states, 0.2, random);
    for (size_t i = 0; i < states; i++) {
        draw_chances(model->transitions + i * states, states, seed % 2 ? 0.4 : 0, random);
        draw_chances(model->emissions[1].probabilities + i * SYMBOLS, SYMBOLS, 0, random);
        model->emissions[0].means[i] = random_normal(random);
        model->emissions[0].variances[i] = random_between(random, 0.3, 2);
    }
    return model;
}

static double *draw_rows(size_t rows, struct random *random)
{
    double *values = g_new(double, rows *WIDTH);

    for (size_t i = 0; i < rows * WIDTH; i++)
        values[i] = random_unit(random) < 0.2 ? NAN
                    : i % WIDTH               ? (double)random_below(random, SYMBOLS)
                                              : random_normal(random);
    return values;
}

static double chance_of_path(const struct hmm *model, const double *rows, const uint8_t *path,
                             size_t count)
{
    double chance = model->start[path[0]];

    for (size_t t = 0; t < count; t++, rows += WIDTH) {
        double offset = rows[0] - model->emissions[0].means[path[t]];
        double variance = model->emissions[0].variances[path[t]], fit = 1;

        if (!isnan(rows[0]))
            fit *= exp(-offset * offset / (2 * variance)) / sqrt(2 * M_PI * variance);
        if (!isnan(rows[1]))
            fit *= model->emissions[1].probabilities[(size_t)path[t] * SYMBOLS + (size_t)rows[1]];
        chance *= pow(fit, model->weight);
        chance *= t > 0 ? model->transitions[path[t - 1] * model->states + path[t]] : 1;
    }
    return chance;
}

static void agrees_with_trying_every_path(void **unused)
{
    enum { ROWS = 5 };

    for (uint64_t seed = 0; seed < 60; seed++) {
        struct random random = random_for(seed, 0);
        OWNED(hmm) model = draw_model(seed, &random);
        OWNED(hmm_decoder) sums = hmm_decoder_new(model, HMM_POSTERIOR, HMM_BATCH);
        OWNED(hmm_decoder) best = hmm_decoder_new(model, HMM_VITERBI, HMM_BATCH);
        g_autofree double *rows = draw_rows(ROWS, &random);
        double total = 0, most = 0, through[ROWS][MOST_STATES] = { 0 };
        uint8_t path[ROWS + 1] = { 0 };

        while (!path[ROWS]) {
            double chance = chance_of_path(model, rows, path, ROWS);

            total += chance;
            most = fmax(most, chance);
            for (size_t t = 0; t < ROWS; t++)
                through[t][path[t]] += chance;
            for (size_t t = 0; ++path[t] == model->states && t < ROWS; t++)
                path[t] = 0;
        }
        assert_true(hmm_decoder_push(sums, rows, ROWS, NULL));
        assert_true(hmm_decoder_push(best, rows, ROWS, NULL));

        const double *posteriors = hmm_decoder_take(sums, ROWS, NULL).posteriors;

        for (size_t t = 0; t < ROWS; t++)
            for (size_t i = 0; i < model->states; i++)
                assert_near(posteriors[t * hmm_stride(model) + i], through[t][i] / total, 1e-12);
        assert_near(chance_of_path(model, rows, hmm_decoder_take(best, ROWS, NULL).path, ROWS),
                    most, 1e-12 * most);
        assert_near(hmm_decoder_restart(sums), log(total), 1e-11);
        assert_near(hmm_decoder_restart(best), log(most), 1e-11);
    }
}

static void settled_rows_have_the_whole_sequences_answer(void **unused)
{
    enum { ROWS = 2000 };
    size_t early = 0;

    for (uint64_t seed = 0; seed < 40; seed++) {
        struct random random = random_for(seed, 1);
        OWNED(hmm) model = draw_model(seed, &random);
        enum hmm_method method = seed < 20 ? HMM_POSTERIOR : HMM_VITERBI;
        OWNED(hmm_decoder) whole = hmm_decoder_new(model, method, ROWS);
        OWNED(hmm_decoder) pieces = hmm_decoder_new(model, method, 4);
        g_autofree double *rows = draw_rows(ROWS, &random);
        size_t stride = hmm_stride(model);

        assert_true(hmm_decoder_push(whole, rows, ROWS, NULL));

        struct hmm_answers wanted = hmm_decoder_take(whole, ROWS, NULL);

        for (size_t t = 0, taken = 0; t < ROWS; t++) {
            assert_true(hmm_decoder_push(pieces, rows + t * WIDTH, 1, NULL));

            size_t count = t + 1 < ROWS ? hmm_decoder_settle(pieces) : ROWS - taken;
            struct hmm_answers got = hmm_decoder_take(pieces, count, NULL);

            if (got.path)
                assert_memory_equal(got.path, wanted.path + taken, count);
            for (size_t i = 0; got.posteriors && i < count * stride; i++)
                assert_near(got.posteriors[i], wanted.posteriors[taken * stride + i], 1e-9);
            taken += count;
            early += t + 1 < ROWS ? count : 0;
        }
    }
    assert_true(early > (size_t)30 * ROWS);
}

/* The odds fall to e^-4000 on the way, far below the least double. */
static void a_constant_state_recovers_from_any_odds(void **unused)
{
    OWNED(hmm) model = hmm_new((char *[]){ "low", "high", NULL });
    struct hmm_emission *emission = hmm_add_emission(model, HMM_GAUSSIAN, "x", NULL, NULL);

    emission->means[1] = emission->variances[0] = emission->variances[1] = 1;
    hmm_set_persistence(model, 1);

    OWNED(hmm_decoder) decoder = hmm_decoder_new(model, HMM_POSTERIOR, HMM_BATCH);

    assert_true(hmm_decoder_push(decoder, (double[]){ -1999.5, -1999.5, 2000.5, 2001.5 }, 4, NULL));
    assert_near(hmm_decoder_take(decoder, 4, NULL).posteriors[1], 1 / (1 + exp(-1)), 1e-8);
}

static void baum_welch_never_loses_likelihood(void **unused)
{
    for (uint64_t seed = 1; seed < 30; seed += 3) {
        struct random random = random_for(seed, 2);
        OWNED(hmm) model = draw_model(seed, &random);
        g_autofree double *rows = draw_rows(600, &random);
        struct hmm_data data = { rows, 600, (size_t[]){ 0, 1, 250 }, 3 };
        struct hmm_fit fit = { .log_likelihood = -INFINITY };

        for (size_t round = 0; round < 8; round++) {
            double before = fit.log_likelihood;

            assert_true(hmm_baum_welch(model, &data, &(struct hmm_settings){ .iterations = 1 },
                                       &fit, NULL));
            assert_true(fit.log_likelihood >= before - 1e-8);
        }
    }
}

static void another_hop_keeps_the_pace_of_change(void **unused)
{
    static const struct {
        double hop, leave, weight;
    } cases[] = {
        { 0.5, 0.025, 0.25 },
        { 4, 0.9 * 0.1 + 0.1 * 0.7, 1 },
        { 3, 0.13, 1 },
        { 2e4, 0.25, 1 },
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        OWNED(hmm) model = hmm_new((char *[]){ "a", "b", NULL });

        memcpy(model->transitions, (double[]){ 0.9, 0.1, 0.3, 0.7 }, 4 * sizeof(double));
        model->hop = model->window = 2;
        hmm_set_hop(model, cases[i].hop);
        assert_near(model->transitions[1], cases[i].leave, 1e-12);
        assert_near(model->transitions[2], 3 * cases[i].leave, 1e-12);
        assert_near(model->weight, cases[i].weight, 1e-12);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_trying_every_path),
        cmocka_unit_test(settled_rows_have_the_whole_sequences_answer),
        cmocka_unit_test(a_constant_state_recovers_from_any_odds),
        cmocka_unit_test(baum_welch_never_loses_likelihood),
        cmocka_unit_test(another_hop_keeps_the_pace_of_change),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
