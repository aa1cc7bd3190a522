#include "rig/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Not "ethoduct", so that it is left to clear up after killall. */
#define KEEPER_NAME "rig-keeper"

sigset_t keeper_signals(void)
{
    static const int optional[] = { SIGINT, SIGHUP, SIGQUIT, SIGTSTP };
    static const int needed[] = { SIGTERM, SIGCHLD, SIGCONT, KEEPER_ORPHANED };
    struct sigaction action;
    sigset_t signals;

    sigemptyset(&signals);
    for (size_t i = 0; i < G_N_ELEMENTS(needed); i++)
        sigaddset(&signals, needed[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(optional); i++) /* nohup and background jobs stay deaf */
        if (sigaction(optional[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&signals, optional[i]);
    return signals;
}

/* 0 if the process is gone, or `name` is given and is not its name. */
static pid_t parent_of(const char *process, const char *name)
{
    g_autofree char *path = g_build_filename("/proc", process, "stat", NULL);
    g_autofree char *text = NULL;
    const char *name_end = g_file_get_contents(path, &text, NULL, NULL) ? strrchr(text, ')') : NULL;

    if (!name_end || (name && !strstr(text, name)))
        return 0;
    return (pid_t)strtol(name_end + strlen(") S "), NULL, 10);
}

pid_t keeper_front(const char *process)
{
    return parent_of(process, "(" KEEPER_NAME ")");
}

/* Killing a child hands its own children to us, so this goes on until there are none. */
static void kill_descendants(void)
{
    for (pid_t ended; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        g_autoptr(GDir) processes = ended ? NULL : g_dir_open("/proc", 0, NULL);
        size_t killed = 0;

        for (const char *name; processes && (name = g_dir_read_name(processes));)
            if (g_ascii_isdigit(*name) && parent_of(name, NULL) == getpid())
                killed += kill((pid_t)strtol(name, NULL, 10), SIGKILL) == 0;
        if (!ended && !killed)
            return; /* what is left belongs to another user */
        while (killed-- > 0)
            wait(NULL);
    }
}

/* Without a controlling terminal, stages can read and write it from their own process groups. */
static void leave_terminal(void)
{
    int terminal = open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC);

    setpgid(0, 0);
    if (terminal >= 0) {
        ioctl(terminal, TIOCNOTTY);
        close(terminal);
    }
}

static int keep(int (*work)(void *context), void *context, pid_t front)
{
    prctl(PR_SET_NAME, KEEPER_NAME);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, KEEPER_ORPHANED);
    signal(SIGPIPE, SIG_IGN);
    leave_terminal();

    int status = getppid() == front ? work(context) : 1;

    kill_descendants();
    return status;
}

static int pass_signals(pid_t keeper, const sigset_t *signals)
{
    int status;

    while (waitpid(keeper, &status, WNOHANG) != keeper) {
        int number = sigwaitinfo(signals, NULL);

        if (number > 0 && number != SIGCHLD && number != KEEPER_ORPHANED)
            kill(keeper, number);
        if (number == SIGTSTP)
            raise(SIGSTOP);
    }
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    kill_descendants();
    fprintf(stderr, "ethoduct: the supervisor was killed by SIG%s, and the stages with it\n",
            sigabbrev_np(WTERMSIG(status)));
    return 1;
}

int keeper_run(int (*work)(void *context), void *context)
{
    sigset_t signals = keeper_signals();
    pid_t front = getpid();

    /* A closed standard descriptor would be taken by a pipe. */
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    fflush(NULL);

    pid_t keeper = fork();

    if (keeper < 0)
        fprintf(stderr, "ethoduct: cannot start a process: %s\n", g_strerror(errno));
    return keeper < 0 ? 1 : keeper ? pass_signals(keeper, &signals) : keep(work, context, front);
}
