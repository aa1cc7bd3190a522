/* A plan's processes, from their launch to the verdict. */
#pragma once

#include <signal.h>
#include <sys/types.h>

#include "pipeline/plan.h"
#include "stage/board.h"

/* The name under which status finds a board among a process's descriptors. */
#define RIG_BOARD_NAME "ethoduct-board"

struct process {
    const struct node *node;
    struct slot *slot;
    char *program; /* its path */
    pid_t pid;     /* 0 unless it is running */
    int status;    /* as from wait */
    int64_t end_moment;
    int signal_sent; /* the last that asked it to end */
    int64_t signal_moment;
    bool suspended;

    /* The rig keeps a program's input open, to see what it leaves unread. Otherwise -1. */
    int input;

    /* See pulse.h. */
    int64_t alive_moment, frames_seen;
    uint32_t beats_seen;
    int unread_seen;

    /* A failure that only the rig can see. */
    char *offence;
    int64_t offence_moment;
};

struct rig {
    const struct plan *plan;
    size_t count;
    struct process *processes; /* in the order of the plan's nodes */
    struct board *board;
    int board_descriptor;
    int (*pipes)[2]; /* for each link; -1 once handed on */
    int gate;        /* the stages wait for it to close */
};

/* A rig that is only to be checked is checked more thoroughly. */
struct rig *rig_new(const struct plan *plan, bool check_only, GError **error);
void rig_free(struct rig *rig);
DEFINE_OWNED(rig, rig_free)

/* Launches our own stages as far as their command lines, and fails with every fault of the plan,
 * one a line. Nothing has then been written. A file that a stage cannot load is only a warning,
 * since it may be there when the rig runs. */
bool rig_check(struct rig *rig, GString *warnings, GError **error);

/* After rig_check: runs it to its end. A stop that takes longer than `grace` is forced. The caller
 * is a keeper (keeper.h). */
bool rig_run(struct rig *rig, int64_t grace, GError **error);

/* ---- Between the rig's own files ---- */

bool rig_launch_stages(struct rig *rig, GError **error);

/* Lets the stages go on, and launches the other programs. */
bool rig_release(struct rig *rig, GError **error);

/* Takes note of the processes that have ended or been suspended. */
void rig_reap(struct rig *rig);

static inline struct process *rig_process(const struct rig *rig, const struct node *node)
{
    return &rig->processes[node->index];
}
