/* Starts each process with its links. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "rig/feedback.h"
#include "rig/keeper.h"
#include "rig/rig.h"

/* How one process is to be started. */
struct launch {
    GPtrArray *arguments;
    char **environment;
    int input, output; /* -1 for the runner's own */
    GArray *kept;      /* other descriptors that it inherits */
};

static void clear_launch(struct launch *launch)
{
    g_ptr_array_unref(launch->arguments);
    g_strfreev(launch->environment);
    g_array_unref(launch->kept);
}

typedef struct launch owned_launch;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(owned_launch, clear_launch)

static int take_end(struct rig *rig, const struct link *link, int end)
{
    int descriptor = rig->pipes[link->index][end];

    rig->pipes[link->index][end] = -1;
    return descriptor;
}

static char *endpoint_of(struct launch *launch, const struct link *link, int descriptor)
{
    if (link->endpoint)
        return g_strdup(link->endpoint);
    g_array_append_val(launch->kept, descriptor);
    return g_strdup_printf("/dev/fd/%d", descriptor);
}

static void add_inputs(struct rig *rig, const struct node *node, struct launch *launch)
{
    bool is_ours = node->kind == NODE_STAGE, several = is_ours && node->ins->len > 1;
    g_autoptr(GString) feedback = g_string_new(NULL);

    for (guint i = 0; i < node->ins->len; i++) {
        const struct link *link = link_at(node->ins, i);
        int descriptor = take_end(rig, link, 0);

        if (link->kind == LINK_DATA && !several && !link->endpoint) {
            launch->input = descriptor;
            continue;
        }

        g_autofree char *endpoint = endpoint_of(launch, link, descriptor);
        bool named = several && link->name;

        if (!is_ours)
            g_string_append_printf(feedback, "%s%s", feedback->len ? " " : "", endpoint);
        else
            g_ptr_array_add(launch->arguments, g_strconcat("--in=", named ? link->name : "",
                                                           named ? "=" : "", endpoint, NULL));
    }
    launch->environment =
        feedback->len
            ? g_environ_setenv(launch->environment, FEEDBACK_VARIABLE, feedback->str, TRUE)
            : g_environ_unsetenv(launch->environment, FEEDBACK_VARIABLE);
}

static void add_outputs(struct rig *rig, const struct node *node, struct launch *launch)
{
    bool several = node->outs->len - links_count(node->outs, LINK_TAP) > 1;

    for (guint i = 0; i < node->outs->len; i++) {
        const struct link *link = link_at(node->outs, i);
        int descriptor = take_end(rig, link, 1);

        if (!several && !link->endpoint) {
            launch->output = descriptor;
            continue;
        }

        g_autofree char *endpoint = endpoint_of(launch, link, descriptor);

        g_ptr_array_add(launch->arguments,
                        g_strconcat(link->kind == LINK_TAP ? "--tap=" : "--out=", endpoint, NULL));
    }
}

static struct launch prepare(struct rig *rig, const struct node *node)
{
    struct launch launch = { g_ptr_array_new_with_free_func(g_free), g_get_environ(), -1, -1,
                             g_array_new(FALSE, FALSE, sizeof(int)) };

    add_inputs(rig, node, &launch);
    add_outputs(rig, node, &launch);
    for (guint i = 0; i < node->key_words->len && node->kind == NODE_STAGE; i++)
        g_ptr_array_add(launch.arguments, g_strdup(node->key_words->pdata[i]));
    for (guint i = 0; i < node->words->len; i++)
        g_ptr_array_insert(launch.arguments, i ? -1 : 0, g_strdup(node->words->pdata[i]));
    g_ptr_array_add(launch.arguments, NULL);
    return launch;
}

/* A group of its own lets the rig signal a source together with its children. */
G_GNUC_NORETURN static void become(struct process *process, const struct launch *launch,
                                   pid_t keeper)
{
    sigset_t none;

    setpgid(0, 0);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != keeper)
        _exit(1);
    if (launch->input >= 0)
        dup2(launch->input, STDIN_FILENO);
    if (launch->output >= 0)
        dup2(launch->output, STDOUT_FILENO);
    if (process->node->kind == NODE_BUFFER)
        _exit(feedback_buffer(process->slot));
    for (guint i = 0; i < launch->kept->len; i++)
        fcntl(g_array_index(launch->kept, int, i), F_SETFD, 0);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execve(process->program, (char **)launch->arguments->pdata, launch->environment);
    snprintf(process->slot->message, sizeof process->slot->message, "cannot start %s: %s",
             process->program, strerror(errno));
    process->slot->fault_moment = g_get_monotonic_time();
    process->slot->fault = SLOT_FAILED;
    _exit(1);
}

/* Copying our memory for each program would be a twentieth of a short run, and posix_spawn cannot
 * tie a child's life to ours. Until its execve the child writes only to its slot. */
static pid_t spawn(struct process *process, const struct launch *launch)
{
    pid_t keeper = getpid();
    /* NOLINTBEGIN(*vfork,*Vfork) */
    pid_t pid = process->node->kind == NODE_BUFFER ? fork() : vfork();

    if (pid == 0)
        become(process, launch, keeper);
    /* NOLINTEND(*vfork,*Vfork) */
    return pid;
}

/* `gate` is the two descriptors that a stage shares with the others; see board.h. */
static bool start(struct rig *rig, struct process *process, const int *gate, GError **error)
{
    g_auto(owned_launch) launch = prepare(rig, process->node);
    guint own_count = launch.kept->len;

    if (gate) {
        g_autofree char *board = g_strdup_printf("%zu %d %d %d", process->node->index,
                                                 rig->board_descriptor, gate[0], gate[1]);

        launch.environment = g_environ_setenv(launch.environment, BOARD_VARIABLE, board, TRUE);
        g_array_append_val(launch.kept, rig->board_descriptor);
        g_array_append_vals(launch.kept, gate, 2);
    }

    pid_t pid = spawn(process, &launch);

    if (pid < 0)
        return fail(error, "cannot start stage %s: %s", process->node->name, g_strerror(errno));
    setpgid(pid, pid);
    process->pid = pid;
    for (guint i = 0; i < own_count; i++)
        close(g_array_index(launch.kept, int, i));
    if (launch.output >= 0)
        close(launch.output);
    if (process->node->kind == NODE_PROGRAM)
        process->input = launch.input;
    else if (launch.input >= 0)
        close(launch.input);
    return true;
}

bool rig_launch_stages(struct rig *rig, GError **error)
{
    int checked[2], go[2];
    char nothing;
    sigset_t stops = keeper_signals();

    if (pipe2(checked, O_CLOEXEC) != 0 || pipe2(go, O_CLOEXEC) != 0)
        return fail(error, "cannot make the pipes: %s", g_strerror(errno));
    rig->gate = go[1];
    for (size_t i = 0; i < rig->count; i++)
        if (rig->processes[i].node->kind == NODE_STAGE &&
            !start(rig, &rig->processes[i], (int[]){ checked[1], go[0] }, error))
            return false;
    close(checked[1]);
    close(go[0]);
    if (rig->board->check_only) /* a stage may wait on a named pipe, and nothing needs draining */
        sigprocmask(SIG_UNBLOCK, &stops, NULL);
    while (read(checked[0], &nothing, 1) < 0 && errno == EINTR)
        continue;
    close(checked[0]);
    return true;
}

bool rig_release(struct rig *rig, GError **error)
{
    rig->board->go = true;
    close(rig->gate);
    for (size_t i = 0; i < rig->count; i++)
        if (rig->processes[i].node->kind != NODE_STAGE &&
            !start(rig, &rig->processes[i], NULL, error))
            return false;
    return true;
}
