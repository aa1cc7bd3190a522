#include "rig/blame.h"

#include <string.h>
#include <sys/wait.h>

static bool ended_badly(const struct process *process)
{
    return process->end_moment && process->status != 0;
}

/* Itself, or as a shell reports it of its child. */
static bool died_of(const struct process *process, int number)
{
    return WIFSIGNALED(process->status) ? WTERMSIG(process->status) == number
                                        : WEXITSTATUS(process->status) == 128 + number;
}

/* Whether it, or a later program on its one way out, wrote to a reader that had left. */
static bool lost_its_reader(const struct rig *rig, const struct process *process)
{
    while (process->end_moment && process->node->kind == NODE_PROGRAM && process->node->outs->len) {
        const struct process *reader = rig_process(rig, link_at(process->node->outs, 0)->reader);

        if (!reader->end_moment && reader->slot->fault == SLOT_SOUND)
            return false;
        process = reader;
    }
    return process->slot->fault == SLOT_OUTPUT_CLOSED || died_of(process, SIGPIPE);
}

bool blame_has_failed(const struct rig *rig, const struct process *process)
{
    return process->offence || (ended_badly(process) && !lost_its_reader(rig, process));
}

static int64_t failure_moment(const struct process *process)
{
    if (!process->offence && died_of(process, SIGPIPE))
        return INT64_MAX; /* its reader went first */
    return process->offence       ? process->offence_moment
           : process->slot->fault ? process->slot->fault_moment
                                  : process->end_moment;
}

/* A crash is known only when the process is reaped, which can be after its reader has failed. */
static bool crashed(const struct process *process)
{
    return WIFSIGNALED(process->status) && WTERMSIG(process->status) != process->signal_sent &&
           WTERMSIG(process->status) != SIGPIPE;
}

/* The writer that broke this process's input, if any did. A stage of ours notes its own failure
 * before its reader can see it, so only one that died without a word is suspected. */
static const struct process *broken_writer(const struct rig *rig, const struct process *process)
{
    bool complains = process->slot->fault == SLOT_INPUT_FAILED;
    const struct process *suspect = NULL;

    if (process->offence || crashed(process) || (process->slot->fault && !complains))
        return NULL;
    for (guint i = 0; i < process->node->ins->len; i++) {
        const struct link *link = link_at(process->node->ins, i);
        const struct process *writer =
            link->writer && link->kind == LINK_DATA ? rig_process(rig, link->writer) : NULL;

        if (!writer)
            continue;
        if (crashed(writer) || (complains && ended_badly(writer) && !writer->slot->fault))
            return writer;
        if (complains && writer->node->kind == NODE_PROGRAM)
            suspect = writer;
    }
    return suspect;
}

/* `witness` is the process that failed first: this one, or a reader of its stream. */
static void describe_end(GString *text, const struct process *process,
                         const struct process *witness)
{
    int status = process->status;
    bool has_complaint = witness != process && witness->slot->fault == SLOT_INPUT_FAILED;

    if (process->offence) {
        g_string_append(text, process->offence);
    } else if (process->slot->fault) {
        g_string_append_printf(text, "failed: %s", process->slot->message);
    } else if (died_of(process, SIGTERM) && process->signal_sent &&
               process->signal_moment < failure_moment(witness)) {
        g_string_append(text,
                        "was stopped by SIGTERM before it had ended its stream; a live source "
                        "should catch the signal and send an end frame");
    } else if (WIFSIGNALED(status) && (crashed(process) || !has_complaint)) {
        g_string_append_printf(text, "was killed by SIG%s", sigabbrev_np(WTERMSIG(status)) ?: "?");
    } else {
        if (has_complaint &&
            (status == 0 || died_of(process, SIGTERM) || died_of(process, SIGPIPE)))
            g_string_append(text, "wrote a broken stream");
        else
            g_string_append_printf(text, "failed with exit status %d", WEXITSTATUS(status));
        if (has_complaint)
            g_string_append_printf(text, "; its reader says: %s", witness->slot->message);
    }
}

bool blame_check(const struct rig *rig, GError **error)
{
    const struct process *first = NULL;

    for (const struct process *at = rig->processes; at < rig->processes + rig->count; at++)
        if (blame_has_failed(rig, at) && (!first || failure_moment(at) < failure_moment(first)))
            first = at;
    if (!first)
        return true;

    const struct process *witness = first;
    g_autoptr(GString) text = g_string_new(NULL);

    for (const struct process *writer; (writer = broken_writer(rig, first));)
        first = writer;

    const struct node *node = first->node;

    if (node->words->len && strcmp(node->name, node->words->pdata[0]) != 0)
        g_string_append_printf(text, "(%s) ", (char *)node->words->pdata[0]);
    describe_end(text, first, witness);
    return fail(error, "%s:%zu: stage %s %s", node->place.file, node->place.line, node->name,
                text->str);
}
