#include "base/random.h"
#include "live/push_order.h"
#include "support/unit.h"

enum { COUNT = 60, PATIENCE = 8 };

struct log {
    int64_t last;
    int deliveries[COUNT];
};

static void note(void *context, const struct push_message *message, enum push_seam seam)
{
    struct log *log = context;

    assert_true(message->number > log->last);
    assert_int_equal(seam, log->last < 0                      ? PUSH_NEW_SESSION
                           : message->number == log->last + 1 ? PUSH_FOLLOWS
                                                              : PUSH_AFTER_LOSS);
    log->last = message->number;
    log->deliveries[message->number]++;
}

static struct push_message *message_of(int number)
{
    g_autofree char *text = g_strdup_printf(
        "{\"messageId\": %d, \"sessionId\": \"s\", \"deviceId\": \"d\", \"payload\": []}", number);

    return push_message_parse((struct bytes){ (const uint8_t *)text, strlen(text) }, NULL);
}

/* Message n is sent at time n, and arrives never, once or twice, up to twice the patience late. */
static void whatever_comes_in_time_is_delivered_once_and_in_order(void **state)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct random random = random_for(seed, 0);
        struct log log = { .last = -1 };
        struct push_order *order = push_order_new(note, &log);
        int delays[COUNT][2];

        for (int n = 0; n < COUNT; n++)
            for (int copy = 0; copy < 2; copy++)
                delays[n][copy] =
                    random_unit(&random) < 0.3 ? INT_MAX : (int)random_below(&random, 2 * PATIENCE);
        for (int now = 0; now < COUNT + 3 * PATIENCE; now++) {
            for (int n = 0; n < COUNT; n++)
                for (int copy = 0; copy < 2; copy++)
                    if (now - n == delays[n][copy])
                        push_order_add(order, message_of(n), now);
            push_order_give_up(order, now - PATIENCE);
        }
        assert_false(push_order_is_waiting(order));
        for (int n = 0; n < COUNT; n++) {
            int delay = MIN(delays[n][0], delays[n][1]);

            assert_in_range(log.deliveries[n], delay <= PATIENCE, delay < INT_MAX);
        }
        push_order_free(order);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_comes_in_time_is_delivered_once_and_in_order),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
