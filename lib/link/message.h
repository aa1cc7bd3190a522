/* What the two ends of a ZeroMQ link say to each other. See ethoduct-links(7). */
#pragma once

#include "base/bytes.h"
#include "link/zeromq.h"

enum message_kind {
    MESSAGE_FRAME = 'F',   /* from the writer, numbered from 0 */
    MESSAGE_END = 'E',     /* the same, after the last frame */
    MESSAGE_PULSE = 'P',   /* from the writer; answers a receipt with both clocks */
    MESSAGE_RECEIPT = 'R', /* from the reader: how many it has taken, and its clock */
    MESSAGE_LEAVE = 'X',   /* from either, with the reason for a refusal */
};

enum {
    MESSAGE_HEAD_BYTES = 20,
    /* A writer waits once this much has not been taken. */
    WINDOW_BYTES = 2 << 20,
    WINDOW_MESSAGES = 4096,
};

struct message {
    zmq_msg_t whole;
    enum message_kind kind;
    uint64_t sender, number;
    struct bytes body;
};

struct message *message_new(enum message_kind kind, uint64_t sender, uint64_t number,
                            struct bytes body);

/* Takes the content of `whole`. NULL if it is not of this protocol. */
struct message *message_parse(zmq_msg_t *whole);

void message_free(struct message *message);
DEFINE_OWNED(message, message_free)

/* The clock that receipts and pulses carry: Unix time in nanoseconds. */
int64_t message_clock(void);
