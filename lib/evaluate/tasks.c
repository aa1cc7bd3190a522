#include "evaluate/tasks.h"

#include <stdatomic.h>

#include "base/parallel.h"

#define STEPS 1024 /* in one task */

struct batch {
    watched_task *task;
    void *context;
    const struct fit_watcher *watcher;
    size_t count;
    atomic_size_t steps;

    GMutex lock;
    GError *error;
    size_t failed;
};

struct task_progress {
    struct batch *batch;
    atomic_size_t steps;
};

static bool report_task(void *context, double done, double total)
{
    struct task_progress *progress = context;
    struct batch *batch = progress->batch;
    size_t steps = total > 0 ? (size_t)(STEPS * done / total) : 0;

    batch->steps += steps - atomic_exchange(&progress->steps, steps);
    return !batch->watcher || batch->watcher->report(batch->watcher->context, (double)batch->steps,
                                                     (double)(STEPS * batch->count));
}

static bool run_one(void *context, size_t index)
{
    struct batch *batch = context;
    struct task_progress progress = { .batch = batch };
    struct fit_watcher watcher = { report_task, &progress };
    g_autoptr(GError) error = NULL;

    if (batch->task(batch->context, index, &watcher, &error) &&
        (report_task(&progress, 1, 1) || fail(&error, "the work was cancelled")))
        return true;
    g_mutex_lock(&batch->lock);
    if (!batch->error || index < batch->failed) {
        g_clear_error(&batch->error);
        batch->error = g_steal_pointer(&error);
        batch->failed = index;
    }
    g_mutex_unlock(&batch->lock);
    return false;
}

bool tasks_run(size_t count, size_t threads, watched_task *task, void *context,
               const struct fit_watcher *watcher, GError **error)
{
    struct batch batch = { .task = task, .context = context, .watcher = watcher, .count = count };

    g_mutex_init(&batch.lock);

    bool done = parallel_for(count, threads, run_one, &batch);

    g_mutex_clear(&batch.lock);
    if (!done)
        g_propagate_error(error, batch.error);
    return done;
}

static bool report_part(void *context, double done, double total)
{
    const struct work_part *part = context;
    double share = total > 0 ? done / total : 0;

    return !part->whole || part->whole->report(part->whole->context,
                                               part->start + share * (part->end - part->start), 1);
}

struct fit_watcher work_part_watcher(struct work_part *part)
{
    return (struct fit_watcher){ report_part, part };
}
