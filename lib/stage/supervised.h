/* A stage's side of the board, when `ethoduct run` or `check` has started it. Without a runner,
 * stage->slot is NULL and these do nothing. */
#pragma once

#include "stage/board.h"
#include "stage/stage.h"

/* Gives the verdict on the command line, whose fault so far is in `error`, and waits. False if the
 * stage is to end without a trace. */
bool supervised_join(struct stage *stage, GError **error);

void supervised_start(struct stage *stage);
void supervised_count(struct flow *flow, const struct frame *frame);

/* Keeps the first failure for the runner, which reports only the one that began it all. */
void supervised_fail(struct stage *stage, const GError *error);

static inline void supervised_beat(struct slot *slot)
{
    if (slot) /* threads may lose each other's beats, which is cheaper than a locked add */
        atomic_store_explicit(&slot->beats,
                              atomic_load_explicit(&slot->beats, memory_order_relaxed) + 1,
                              memory_order_relaxed);
}
