#include "link/message.h"

#include <string.h>
#include <time.h>

#include "text/duration.h"

struct head {
    char protocol[3], kind;
    uint64_t sender, number;
} __attribute__((packed));

_Static_assert(sizeof(struct head) == MESSAGE_HEAD_BYTES, "the head is sent as it lies in memory");

static const char protocol[3] = { 'E', 'D', '1' };

struct message *message_new(enum message_kind kind, uint64_t sender, uint64_t number,
                            struct bytes body)
{
    struct head head = { .kind = (char)kind, .sender = sender, .number = number };
    zmq_msg_t whole;

    memcpy(head.protocol, protocol, sizeof protocol);
    if (zmq.msg_init_size(&whole, sizeof head + body.size) != 0)
        g_error("out of memory");
    memcpy(zmq.msg_data(&whole), &head, sizeof head);
    if (body.size > 0)
        memcpy((uint8_t *)zmq.msg_data(&whole) + sizeof head, body.data, body.size);
    return message_parse(&whole);
}

struct message *message_parse(zmq_msg_t *whole)
{
    size_t size = zmq.msg_size(whole);
    struct head head;

    if (size < sizeof head || memcmp(zmq.msg_data(whole), protocol, sizeof protocol) != 0)
        return NULL;
    memcpy(&head, zmq.msg_data(whole), sizeof head);

    struct message *message = g_new(struct message, 1);

    *message = (struct message){ .kind = head.kind, .sender = head.sender, .number = head.number };
    zmq.msg_init(&message->whole);
    zmq.msg_move(&message->whole, whole);
    message->body = (struct bytes){ (uint8_t *)zmq.msg_data(&message->whole) + sizeof head,
                                    size - sizeof head };
    return message;
}

void message_free(struct message *message)
{
    if (message)
        zmq.msg_close(&message->whole);
    g_free(message);
}

int64_t message_clock(void)
{
    struct timespec now;

    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}
