/* One failure brings others after it, upstream and down. This finds where it began. */
#pragma once

#include "rig/rig.h"

/* Ending because a reader outside the pipeline left, as head(1) does, is no failure. */
bool blame_has_failed(const struct rig *rig, const struct process *process);

/* Once all have ended: fails with the first cause, if there is one. */
bool blame_check(const struct rig *rig, GError **error);
