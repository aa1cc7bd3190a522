#include "live/push_order.h"

enum { MAX_HELD_MESSAGES = 4096, MAX_HELD_SAMPLES = 1 << 18, MAX_SESSIONS = 1 << 16 };

struct push_order {
    push_delivery *deliver;
    void *context;
    GHashTable *next_numbers; /* by session, so that an old one's repeats are known too */
    char *session;
    int64_t next;
    bool delivered; /* any of this session, since it became the present one */
    GQueue held;    /* by number */
    size_t held_samples;
};

struct push_order *push_order_new(push_delivery *deliver, void *context)
{
    struct push_order *order = g_new0(struct push_order, 1);

    order->deliver = deliver;
    order->context = context;
    order->next_numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return order;
}

void push_order_free(struct push_order *order)
{
    g_queue_clear_full(&order->held, (GDestroyNotify)push_message_free);
    g_hash_table_unref(order->next_numbers);
    g_free(order->session);
    g_free(order);
}

static void deliver_first(struct push_order *order)
{
    OWNED(push_message) message = g_queue_pop_head(&order->held);

    order->held_samples -= push_message_size(message);
    order->deliver(order->context, message,
                   !order->delivered                ? PUSH_NEW_SESSION
                   : message->number == order->next ? PUSH_FOLLOWS
                                                    : PUSH_AFTER_LOSS);
    order->next = message->number + 1;
    order->delivered = true;
}

static void deliver_due(struct push_order *order)
{
    for (const struct push_message *first; (first = g_queue_peek_head(&order->held));) {
        if (first->number != order->next && order->held.length <= MAX_HELD_MESSAGES &&
            order->held_samples <= MAX_HELD_SAMPLES)
            return;
        deliver_first(order);
    }
}

void push_order_give_up(struct push_order *order, int64_t moment)
{
    guint overdue = 0, count = 0;

    for (const GList *item = order->held.head; item; item = item->next) {
        count++;
        if (((const struct push_message *)item->data)->arrival <= moment)
            overdue = count;
    }
    while (overdue-- > 0)
        deliver_first(order);
    deliver_due(order);
}

/* A message without samples, such as the app's test, does not end the present session. */
static bool enter_session(struct push_order *order, const struct push_message *message)
{
    int64_t next = GPOINTER_TO_UINT(g_hash_table_lookup(order->next_numbers, message->session));

    if (g_strcmp0(order->session, message->session) == 0)
        return true;
    if (message->number < next || (order->session && push_message_size(message) == 0))
        return false;
    push_order_give_up(order, INT64_MAX);
    if (g_hash_table_size(order->next_numbers) == MAX_SESSIONS)
        g_hash_table_remove_all(order->next_numbers);
    if (order->session)
        g_hash_table_insert(order->next_numbers, order->session, GUINT_TO_POINTER(order->next));
    order->session = g_strdup(message->session);
    order->next = next;
    order->delivered = false;
    return true;
}

static int by_number(const void *a, const void *b, void *unused)
{
    int64_t first = ((const struct push_message *)a)->number;
    int64_t second = ((const struct push_message *)b)->number;

    return (first > second) - (first < second);
}

static int same_number(const void *a, const void *b)
{
    return by_number(a, b, NULL);
}

void push_order_add(struct push_order *order, struct push_message *message, int64_t now)
{
    if (!enter_session(order, message) || message->number < order->next ||
        g_queue_find_custom(&order->held, message, same_number)) {
        push_message_free(message);
        return;
    }
    message->arrival = now;
    order->held_samples += push_message_size(message);
    g_queue_insert_sorted(&order->held, message, by_number, NULL);
    deliver_due(order);
}

bool push_order_is_waiting(const struct push_order *order)
{
    return order->held.length > 0;
}
