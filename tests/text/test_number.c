#include "support/unit.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "text/csv_cell.h"
#include "text/short_decimals.h"

static bool parse(const char *text, double *value)
{
    /* An exact-size copy lets ASan see a read past the end. */
    g_autofree char *copy = g_memdup2(text, strlen(text));

    return number_parse(copy, strlen(text), '.', value);
}

static void parsing_agrees_with_strtod_to_the_bit(void **state)
{
    struct random random = { 1 };

    for (int i = 0; i < 200000; i++) {
        char text[64];
        double value, size = random_normal(&random) * pow(10, random_between(&random, -4, 6));

        if (i % 4 == 0)
            size *= pow(10, random_between(&random, -30, 30));
        snprintf(text, sizeof text, i % 4 ? "%.*f" : "%.*E", (int)random_below(&random, 22), size);
        assert_true(parse(text, &value) && value == strtod(text, NULL));
    }
}

static void random_text_is_a_number_only_if_strtod_agrees(void **state)
{
    static const char letters[] = "0123456789012345..--+e,/: \xb1";
    struct random random = { 2 };

    for (int i = 0; i < 200000; i++) {
        char text[12] = { 0 }, *end;
        double value;

        for (size_t k = 0, length = 1 + random_below(&random, 9); k < length; k++)
            text[k] = letters[random_below(&random, sizeof letters - 1)];

        double wanted = strtod(text, &end);

        if (parse(text, &value))
            assert_true(!*end && value == wanted);
        else
            assert_true(*end || strpbrk(text, " e"));
    }
}

static void check_short_decimals(struct random *random, size_t *taken)
{
    static const char letters[] = "012345678901234567890123456789...--e, \xb1";
    char buffers[SHORT_DECIMALS][SHORT_DECIMAL_MARGIN + 20] = { 0 };
    struct csv_cell cells[SHORT_DECIMALS];
    struct csv_row rows[SHORT_DECIMALS];
    struct short_decimals numbers;
    size_t count = 1 + random_below(random, SHORT_DECIMALS);

    for (size_t i = 0; i < count; i++) {
        cells[i] = (struct csv_cell){ buffers[i] + SHORT_DECIMAL_MARGIN, random_below(random, 19) };
        rows[i] = (struct csv_row){ .cells = &cells[i], .count = 1 };
        for (size_t k = 0; k < SHORT_DECIMAL_MARGIN + cells[i].length; k++)
            buffers[i][k] = letters[random_below(random, sizeof letters - 1)];
    }
    SIMD_CHOOSE(short_decimals_read)(rows, count, 0, '.', &numbers);
    for (size_t i = 0; i < count; i++) {
        char *end;

        if (isnan(numbers.quotients[i]))
            continue;
        assert_true(numbers.quotients[i] == strtod(cells[i].text, &end) && !*end &&
                    end > cells[i].text);
        assert_true(numbers.quotients[i] == numbers.digits[i] / numbers.divisors[i]);
        ++*taken;
    }
}

static void short_decimals_agree_with_strtod_at_every_vector_width(void **state)
{
    static const char *const levels[] = { "base", "avx2", "avx512" };

    for (size_t level = 0; level < G_N_ELEMENTS(levels); level++) {
        struct random random = { 4 };
        size_t taken = 0;

        g_setenv("ETHODUCT_SIMD", levels[level], TRUE);
        for (int i = 0; i < 1000; i++)
            check_short_decimals(&random, &taken);
        assert_true(taken > 20000);
    }
}

static void halfway_cases_round_to_even(void **state)
{
    double value;

    assert_true(parse("9007199254740993", &value) && value == 9007199254740992.0);
    assert_true(parse("9007199254740993.0000001", &value) && value == 9007199254740994.0);
    assert_false(parse("1e999", &value) || parse("nan", &value) || parse("0x10", &value));
}

static void nanoseconds_are_exact(void **state)
{
    const char *text = "1745877875.782820401";
    char back[NUMBER_TEXT_SIZE];
    int64_t time;

    assert_true(number_parse_scaled(text, strlen(text), '.', 9, &time));
    assert_int_equal(time, 1745877875782820401);
    number_format_scaled(back, time, 9);
    assert_string_equal(back, text);
    number_format_scaled(back, -20000000, 9);
    assert_string_equal(back, "-0.02");
    assert_true(number_parse_scaled("3,674579167E-2", 14, ',', 9, &time));
    assert_int_equal(time, 36745792);
    assert_false(number_parse_scaled("9300000000", 10, '.', 9, &time));
}

static void formatted_numbers_read_back(void **state)
{
    struct random random = { 3 };
    char text[NUMBER_TEXT_SIZE];

    for (int i = 0; i < 100000; i++) {
        double value = random_normal(&random) * pow(10, random_between(&random, -12, 20));

        number_format_double(text, value);
        assert_true(strtod(text, NULL) == value);
        number_format_float(text, (float)value);
        assert_true(strtof(text, NULL) == (float)value);
    }
    number_format_float(text, -0.009F);
    assert_string_equal(text, "-0.009");
}

static void typed_numbers_are_read_unless_ambiguous(void **state)
{
    static const struct {
        const char *text;
        char mark;
        double value;
    } cases[] = {
        { "\u22120.5", '.', -0.5 },    { "0,125", '.', 0.125 },    { "1,234", ',', 1.234 },
        { "1,234.5", '.', 1234.5 },    { "1.234,5", ',', 1234.5 }, { "1\u00a0234,5", ',', 1234.5 },
        { "1,234,567", '.', 1234567 }, { "1,234", '.', NAN },      { "1.234", ',', NAN },
        { "1,2,3", '.', NAN },         { "about 3", '.', NAN },
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double value;
        bool is_read = cell_number((struct csv_cell){ cases[i].text, strlen(cases[i].text) },
                                   cases[i].mark, &value);

        assert_true(is_read ? value == cases[i].value : isnan(cases[i].value));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parsing_agrees_with_strtod_to_the_bit),
        cmocka_unit_test(random_text_is_a_number_only_if_strtod_agrees),
        cmocka_unit_test(short_decimals_agree_with_strtod_at_every_vector_width),
        cmocka_unit_test(halfway_cases_round_to_even),
        cmocka_unit_test(nanoseconds_are_exact),
        cmocka_unit_test(formatted_numbers_read_back),
        cmocka_unit_test(typed_numbers_are_read_unless_ambiguous),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
