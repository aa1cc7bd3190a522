#include "rig/feedback.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

enum { HELD_BYTES = 64 << 20 };

static int give_up(struct slot *slot)
{
    snprintf(slot->message, sizeof slot->message,
             "over %d MiB of feedback are waiting; the stage must read it as it comes",
             HELD_BYTES >> 20);
    slot->fault_moment = g_get_monotonic_time();
    slot->fault = SLOT_FAILED;
    return 1;
}

/* The bytes from `head` to `tail` wait in a ring, which starts afresh whenever it is empty, so
 * that only as much memory is touched as is needed. */
int feedback_buffer(struct slot *slot)
{
    g_autofree char *ring = g_malloc(HELD_BYTES);
    size_t head = 0, tail = 0;
    bool reading = true, has_reader = true;

    closefrom(STDERR_FILENO + 1);
    fcntl(STDOUT_FILENO, F_SETFL, O_NONBLOCK);
    while (reading || head < tail) {
        struct pollfd ends[] = { { .fd = reading ? STDIN_FILENO : -1, .events = POLLIN },
                                 { .fd = head < tail ? STDOUT_FILENO : -1, .events = POLLOUT } };

        poll(ends, 2, -1);
        if (ends[0].revents) {
            size_t room = MIN(HELD_BYTES - tail % HELD_BYTES, HELD_BYTES - (tail - head));

            if (room == 0)
                return give_up(slot);

            ssize_t size = read(STDIN_FILENO, ring + tail % HELD_BYTES, room);

            reading = size > 0 || (size < 0 && errno == EINTR);
            tail += (size_t)MAX(size, 0);
        }
        if (has_reader && head < tail) {
            ssize_t size = write(STDOUT_FILENO, ring + head % HELD_BYTES,
                                 MIN(tail - head, HELD_BYTES - head % HELD_BYTES));

            has_reader = size >= 0 || errno != EPIPE;
            head += (size_t)MAX(size, 0);
        }
        if (!has_reader || head == tail)
            head = tail = 0;
    }
    return 0;
}
