/* Ties a fit to the stage that runs it. */
#pragma once

#include "learn/learner.h"
#include "stage/stage.h"

/* Shows the progress, and cancels the work when the stage is stopped. */
struct fit_watcher training_watcher(struct stage *stage);
