#include "model/watcher.h"

static bool show_progress(void *stage, double done, double total)
{
    stage_progress(stage, "training", done, total);
    return stage_running(stage);
}

struct fit_watcher training_watcher(struct stage *stage)
{
    return (struct fit_watcher){ show_progress, stage };
}
