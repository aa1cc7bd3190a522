#include "rig/rig.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static size_t board_size(size_t count)
{
    return sizeof(struct board) + count * sizeof(struct slot);
}

static bool open_board(struct rig *rig, GError **error)
{
    void *memory = MAP_FAILED;

    rig->board_descriptor = memfd_create(RIG_BOARD_NAME, MFD_CLOEXEC);
    if (ftruncate(rig->board_descriptor, (off_t)board_size(rig->count)) == 0)
        memory = mmap(NULL, board_size(rig->count), PROT_READ | PROT_WRITE, MAP_SHARED,
                      rig->board_descriptor, 0);
    if (memory == MAP_FAILED)
        return fail(error, "cannot share memory with the stages: %s", g_strerror(errno));

    g_autofree char *name = g_path_get_basename(rig->plan->name);

    rig->board = memory;
    rig->board->version = BOARD_VERSION;
    rig->board->count = (int32_t)rig->count;
    rig->board->start_moment = g_get_monotonic_time();
    g_strlcpy(rig->board->pipeline, name, sizeof rig->board->pipeline);
    return true;
}

static void fill_slot(struct slot *slot, const struct node *node)
{
    g_strlcpy(slot->name, node->name, sizeof slot->name);
    slot->incomplete = node->incomplete;
    slot->input_count = (int32_t)node->ins->len;
    for (guint i = 0; i < node->ins->len; i++) {
        const struct node *writer = link_at(node->ins, i)->writer;

        slot->writers[i] = writer ? (int32_t)writer->index : -1;
    }
}

static bool open_pipes(struct rig *rig, GError **error)
{
    enum { SPARE_DESCRIPTORS = 128 };
    const GPtrArray *links = rig->plan->links;
    rlim_t wanted = 3 * links->len + SPARE_DESCRIPTORS;
    struct rlimit limit;

    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < wanted)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){ MIN(wanted, limit.rlim_max), limit.rlim_max });
    for (guint i = 0; i < links->len; i++)
        if (!link_at(links, i)->endpoint && pipe2(rig->pipes[i], O_CLOEXEC) != 0)
            return fail(error, "cannot make the pipes: %s", g_strerror(errno));
    return true;
}

struct rig *rig_new(const struct plan *plan, bool check_only, GError **error)
{
    OWNED(rig) rig = g_new0(struct rig, 1);

    rig->plan = plan;
    rig->count = plan->nodes->len;
    rig->processes = g_new0(struct process, rig->count);
    rig->pipes = g_malloc_n(plan->links->len, sizeof *rig->pipes);
    rig->gate = -1;
    for (guint i = 0; i < plan->links->len; i++)
        rig->pipes[i][0] = rig->pipes[i][1] = -1;
    if (!open_board(rig, error) || !open_pipes(rig, error))
        return NULL;
    rig->board->check_only = check_only;
    for (size_t i = 0; i < rig->count; i++) {
        rig->processes[i] = (struct process){ .node = plan_node(plan, i),
                                              .slot = &rig->board->slots[i],
                                              .input = -1 };
        fill_slot(&rig->board->slots[i], plan_node(plan, i));
    }
    return g_steal_pointer(&rig);
}

/* The descriptors go with the keeper, which ends next. */
void rig_free(struct rig *rig)
{
    if (rig->board)
        munmap(rig->board, board_size(rig->count));
    for (size_t i = 0; i < rig->count; i++) {
        g_free(rig->processes[i].program);
        g_free(rig->processes[i].offence);
    }
    g_free(rig->processes);
    g_free(rig->pipes);
    g_free(rig);
}

void rig_reap(struct rig *rig)
{
    int status;

    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG | WUNTRACED | WCONTINUED)) > 0;)
        for (struct process *process = rig->processes; process < rig->processes + rig->count;
             process++) {
            if (process->pid != pid)
                continue;
            process->suspended = WIFSTOPPED(status);
            if (WIFEXITED(status) || WIFSIGNALED(status)) {
                process->pid = 0;
                process->status = status;
                process->end_moment = g_get_monotonic_time();
                process->slot->ended = true;
            }
        }
}
