/* Random streams against a second-by-second account of them. */
#include "base/random.h"
#include "episode/sweep.h"
#include "support/unit.h"
#include "text/duration.h"

enum { SECONDS = 600, QUIET = '.', UNSEEN = ' ' };

struct account {
    char seconds[SECONDS + 1];
    int64_t now;
};

static void fill(char *seconds, int64_t start, int64_t end, char value)
{
    memset(seconds + start / SECOND, value, (size_t)((end - start) / SECOND));
}

/* Events come in order of time and never overlap. */
static void enter(struct account *account, int64_t start, int64_t end, char value)
{
    assert_true(start >= account->now && end >= start);
    fill(account->seconds, account->now, start, QUIET);
    fill(account->seconds, start, end, value);
    account->now = end;
}

static void take_run(void *account, const struct run *run)
{
    enter(account, run->start, run->end, (char)('a' + run->class));
}

static void take_gap(void *account, const struct gap *gap)
{
    enter(account, gap->start, gap->end, UNSEEN);
}

static void take_tick(void *account, int64_t time)
{
    enter(account, time, time, QUIET);
}

static void apply_rules(char *seconds, size_t merge_gap, size_t min_length)
{
    for (size_t start = strcspn(seconds, "ab"); seconds[start];) {
        size_t end = start + strspn(seconds + start, "ab"), pause;

        while ((pause = strspn(seconds + end, ".")) <= merge_gap &&
               g_ascii_isalpha(seconds[end + pause])) {
            if (seconds[end - 1] == seconds[end + pause])
                memset(seconds + end, seconds[end - 1], pause);
            end += pause + strspn(seconds + end + pause, "ab");
        }
        if (end - start < min_length)
            memset(seconds + start, QUIET, end - start);
        start = end + strcspn(seconds + end, "ab");
    }
}

static void check_stream(struct random *random)
{
    static const struct episode_listener listener = { NULL, take_run, take_gap, take_tick };
    static const size_t classes[] = { 0, 1, CLASS_BACKGROUND, CLASS_UNKNOWN };
    size_t merge_gap = random_below(random, 5), min_length = random_below(random, 9), kind = 0;
    char wanted[SECONDS + 1] = { 0 };
    struct account account = { 0 };
    struct sweep sweep = { .listener = &listener, .context = &account, .windows = true };

    sweep.hop = (int64_t)random_below(random, 2) * SECOND;
    sweep.finder.rules.merge_gap = (int64_t)merge_gap * SECOND;
    sweep.finder.rules.min_length = (int64_t)min_length * SECOND;
    sweep_begin(&sweep, 0);
    for (int64_t second = 0; second < SECONDS; second++) {
        int64_t start = second * SECOND;
        bool lost = second > 0 && second < SECONDS - 1 && random_below(random, 30) == 0;

        kind = random_below(random, 3) ? kind : random_below(random, 10) / 3;
        wanted[second] = lost ? UNSEEN : "ab. "[kind];
        if (!lost) {
            sweep_row(&sweep, start, start + SECOND, classes[kind]);
        } else if (random_below(random, 2)) {
            sweep_break(&sweep);
            sweep_gap(&sweep, (struct gap){ start, start + SECOND, GAP_NOT_WORN, 0 });
        }
        if (sweep.hop && random_below(random, 10) == 0)
            sweep_tick(&sweep, start + SECOND);
    }
    sweep_break(&sweep);
    episode_finder_clear(&sweep.finder);
    apply_rules(wanted, merge_gap, min_length);
    assert_string_equal(account.seconds, wanted);
}

static void every_second_is_accounted_for_once(void **state)
{
    for (uint64_t seed = 0; seed < 500; seed++) {
        struct random random = random_for(seed, 0);

        check_stream(&random);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(every_second_is_accounted_for_once) };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
