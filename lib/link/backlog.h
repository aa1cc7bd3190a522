/* What a writer has for one reader, kept until the reader has taken it. Start from all zeros. */
#pragma once

#include "link/port.h"

struct backlog {
    GQueue messages;
    GList *unsent; /* the first that the present connection has not carried */
    size_t bytes;
    uint64_t taken;
    uint64_t sent; /* the most that any connection has carried */
};

void backlog_add(struct backlog *backlog, const struct port *port, enum message_kind kind,
                 struct bytes body);
void backlog_clear(struct backlog *backlog);

static inline bool backlog_is_full(const struct backlog *backlog)
{
    return backlog->bytes >= WINDOW_BYTES || backlog->messages.length >= WINDOW_MESSAGES;
}

/* A writer's part in the port's on_message and on_turn. */
bool backlog_take_receipt(struct backlog *backlog, struct port *port, struct peer *peer,
                          const struct message *receipt);
void backlog_send(struct backlog *backlog, struct port *port, struct peer *peer, bool heartbeat);
