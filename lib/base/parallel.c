#include "base/parallel.h"

#include <glib.h>
#include <sched.h>
#include <stdatomic.h>

struct job {
    parallel_task *task;
    void *context;
    size_t count;
    atomic_size_t next;
    atomic_bool abandoned;
};

static _Thread_local bool among_workers;

static void run_tasks(struct job *job)
{
    for (size_t index; !job->abandoned && (index = job->next++) < job->count;)
        if (!job->task(job->context, index))
            job->abandoned = true;
}

static void *work(void *job)
{
    among_workers = true;
    run_tasks(job);
    among_workers = false;
    return NULL;
}

/* The affinity mask, unlike the number of cores, honours taskset and a cluster's allocation. */
static size_t usable_cores(void)
{
    cpu_set_t cores;

    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

bool parallel_for(size_t count, size_t threads, parallel_task *task, void *context)
{
    struct job job = { .task = task, .context = context, .count = count };
    size_t wanted = among_workers ? 1 : threads ? threads : usable_cores();

    if (wanted == 1 || count < 2) {
        run_tasks(&job);
        return !job.abandoned;
    }

    g_autoptr(GPtrArray) workers = g_ptr_array_new();

    for (size_t i = 1; i < MIN(wanted, count); i++) {
        GThread *worker = g_thread_try_new("worker", work, &job, NULL);

        if (worker)
            g_ptr_array_add(workers, worker);
    }
    work(&job);
    for (guint i = 0; i < workers->len; i++)
        g_thread_join(workers->pdata[i]);
    return !job.abandoned;
}
