/* Makes sure that no process outlives a run.
 *
 * The process that the user started only passes signals to a child, the keeper, which does the work
 * and adopts every orphan below it. Whichever of the two is killed, the other clears up. */
#pragma once

#include <signal.h>

/* Tells the keeper that the user's process is gone. */
#define KEEPER_ORPHANED SIGUSR1

/* Returns the exit status of `work`, in both processes. `work` starts with keeper_signals blocked,
 * and away from the terminal's signals. */
int keeper_run(int (*work)(void *context), void *context);

/* SIGCHLD, KEEPER_ORPHANED, and those that ask to stop, suspend or go on. */
sigset_t keeper_signals(void);

/* The user's process, if this entry of /proc is a keeper; else 0. */
pid_t keeper_front(const char *process);
