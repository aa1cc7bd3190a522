#include "support/unit.h"

#include <time.h>

#include "base/random.h"
#include "text/duration.h"
#include "text/stamp.h"
#include "text/zone.h"

static struct stamp stamp_of(const char *text, enum date_order order)
{
    struct stamp stamp;

    assert_true(stamp_parse(text, strlen(text), order, &stamp));
    return stamp;
}

static void stamps_agree_with_strftime(void **state)
{
    struct random random = { 1 };

    for (int i = 0; i < 20000; i++) {
        time_t second = (time_t)random_below(&random, 3000000000);
        struct tm parts;
        char texts[5][64];

        gmtime_r(&second, &parts);
        strftime(texts[0], 64, "%FT%T", &parts);
        strftime(texts[1], 64, "%d.%m.%Y %T", &parts);
        strftime(texts[2], 64, "%b %d, %Y %I:%M:%S %p", &parts);
        strftime(texts[3], 64, "%d %B %Y, %T", &parts);
        strftime(texts[4], 64, "%m/%d/%Y %T", &parts);
        for (int k = 0; k < 5; k++)
            assert_int_equal(stamp_of(texts[k], k == 4 ? DATE_ORDER_MDY : DATE_ORDER_UNKNOWN).wall,
                             second * SECOND);
    }
}

static void fractions_and_offsets_are_read(void **state)
{
    struct stamp stamp = stamp_of("2025-03-11T14:44:11.899-04:00", DATE_ORDER_UNKNOWN);

    assert_int_equal(stamp.wall - stamp.offset, 1741718651899 * MILLISECOND);
    assert_int_equal(stamp_of("14:34:33:16", DATE_ORDER_UNKNOWN).wall, 52473016 * MILLISECOND);
    assert_int_equal(stamp_of("08:39.7", DATE_ORDER_UNKNOWN).wall, 519700 * MILLISECOND);
    assert_true(stamp_of("01/02/2024 10:00", DATE_ORDER_UNKNOWN).ambiguous);
    assert_int_equal(stamp_of("25/01/2024", DATE_ORDER_UNKNOWN).order, DATE_ORDER_DMY);
    assert_false(stamp_parse("2023-02-29", 10, DATE_ORDER_UNKNOWN, &stamp));
    assert_false(stamp_parse("10:61:00", 8, DATE_ORDER_UNKNOWN, &stamp));
}

static void the_repeated_hour_follows_the_time_before_it(void **state)
{
    g_autoptr(GTimeZone) paris = zone_open("Europe/Paris", NULL);
    int64_t wall = stamp_of("2024-10-27 02:30:00", DATE_ORDER_UNKNOWN).wall;

    assert_int_equal(zone_unix_from_wall(paris, wall, INT64_MIN), wall - 2 * HOUR);
    assert_int_equal(zone_unix_from_wall(paris, wall, wall - HOUR - SECOND), wall - HOUR);
    assert_int_equal(zone_wall_from_unix(paris, wall - HOUR), wall);
}

static void utc_plus_two_is_east_of_greenwich(void **state)
{
    g_autoptr(GTimeZone) zone = zone_open("UTC+2", NULL);
    GError *error = NULL;

    assert_int_equal(zone_wall_from_unix(zone, 0), 2 * HOUR);
    assert_null(zone_open("Mars/Olympus", &error));
    assert_error(&error, "unknown time zone");
}

static void durations_need_a_unit(void **state)
{
    int64_t duration;

    assert_true(duration_parse("1h30min", &duration) && duration == 90 * MINUTE);
    assert_true(duration_parse("-0.25s", &duration) && duration == -250 * MILLISECOND);
    assert_true(duration_parse("0", &duration) && duration == 0);
    assert_false(duration_parse("2", &duration) || duration_parse("", &duration) ||
                 duration_parse("999999999d", &duration));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stamps_agree_with_strftime),
        cmocka_unit_test(fractions_and_offsets_are_read),
        cmocka_unit_test(the_repeated_hour_follows_the_time_before_it),
        cmocka_unit_test(utc_plus_two_is_east_of_greenwich),
        cmocka_unit_test(durations_need_a_unit),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
