/* libzmq, loaded on first use. It brings some twenty libraries with it, which a stage that only
 * uses pipes should not pay for at every start. */
#pragma once

#include <zmq.h>

#include "base/error.h"

/* clang-format off */
#define ZEROMQ_FUNCTIONS(X) \
    X(bind) X(close) X(connect) X(ctx_new) X(ctx_term) X(curve_keypair) X(curve_public) \
    X(getsockopt) X(msg_close) X(msg_copy) X(msg_data) X(msg_init) X(msg_init_size) X(msg_more) \
    X(msg_move) X(msg_recv) X(msg_send) X(msg_size) X(recv) X(send) X(setsockopt) \
    X(socket) X(socket_monitor) X(strerror) X(z85_decode)
/* clang-format on */

#define ZEROMQ_MEMBER(name) __typeof__(zmq_##name) *name;

/* zmq.send is zmq_send, and so on, once zeromq_load has succeeded. */
extern struct zeromq {
    ZEROMQ_FUNCTIONS(ZEROMQ_MEMBER)
} zmq;

bool zeromq_load(GError **error);
