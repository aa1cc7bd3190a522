#include "link/backlog.h"

#include <string.h>

void backlog_add(struct backlog *backlog, const struct port *port, enum message_kind kind,
                 struct bytes body)
{
    uint64_t number = backlog->taken + backlog->messages.length;

    g_queue_push_tail(&backlog->messages, message_new(kind, port->id, number, body));
    backlog->bytes += body.size;
    if (!backlog->unsent)
        backlog->unsent = backlog->messages.tail;
}

static void drop_first(struct backlog *backlog)
{
    if (backlog->unsent == backlog->messages.head)
        backlog->unsent = backlog->unsent->next;

    OWNED(message) message = g_queue_pop_head(&backlog->messages);

    backlog->bytes -= message->body.size;
    backlog->taken++;
}

void backlog_clear(struct backlog *backlog)
{
    g_queue_clear_full(&backlog->messages, (GDestroyNotify)message_free);
}

bool backlog_take_receipt(struct backlog *backlog, struct port *port, struct peer *peer,
                          const struct message *receipt)
{
    int64_t clocks[2] = { 0, message_clock() };

    if (receipt->number > backlog->sent)
        return false;
    if (receipt->body.size == sizeof *clocks) {
        memcpy(clocks, receipt->body.data, sizeof *clocks);
        port_say(port, peer, MESSAGE_PULSE, 0, (struct bytes){ (void *)clocks, sizeof clocks });
    }
    if (receipt->number > backlog->taken)
        port_notify(port);
    while (backlog->taken < receipt->number)
        drop_first(backlog);
    return true;
}

void backlog_send(struct backlog *backlog, struct port *port, struct peer *peer, bool heartbeat)
{
    if (heartbeat)
        port_say(port, peer, MESSAGE_PULSE, 0, (struct bytes){ 0 });
    if (!peer)
        return;
    if (peer->rerouted)
        backlog->unsent = backlog->messages.head;
    peer->rerouted = false;
    while (backlog->unsent && port_send(port, peer, backlog->unsent->data)) {
        const struct message *message = backlog->unsent->data;

        backlog->sent = MAX(backlog->sent, message->number + 1);
        backlog->unsent = backlog->unsent->next;
    }
}
