/* Tells a stage that is working, or waiting for input, from one that is stuck. */
#pragma once

#include "rig/rig.h"

/* Sets alive_moment to `now` in each process that has shown life since the last look. Ours show it
 * on the board. Another program does unless it is suspended or leaves its input unread. */
void pulse_look(struct rig *rig, int64_t now);

/* The furthest downstream of the running processes that have shown no life since `moment`, which
 * is the one that holds up the others, or NULL. */
struct process *pulse_stuck(const struct rig *rig, int64_t moment);
