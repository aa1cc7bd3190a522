/* Watches the processes until the last has ended, and stops them in order. */
#include <errno.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "rig/blame.h"
#include "rig/keeper.h"
#include "rig/pulse.h"
#include "rig/service.h"
#include "stage/stage.h"
#include "text/duration.h"

enum {
    STOPPING_LOOK_US = 100000,
    STUCK_US = 1500000,        /* a waiting stage beats twice a second */
    LAST_GRACE_US = 3000000,   /* for the rest, once the one that held them up is killed */
    ORPHAN_GRACE_US = 1000000, /* nobody waits for the result any more */
};

struct supervision {
    struct rig *rig;
    struct service service;
    int64_t grace;    /* in microseconds, like the moments */
    int64_t deadline; /* 0 until the rig is stopping */
    int64_t next_look;
    int signals;
    bool failing, interrupted, last_chance;
};

static void send_signal(struct process *process, int number)
{
    if (!process->pid)
        return;
    if (number == SIGTERM || number == SIGKILL) {
        process->signal_sent = number;
        process->signal_moment = g_get_monotonic_time();
    }
    kill(-process->pid, number);
}

static void send_to_all(struct rig *rig, int number)
{
    for (size_t i = 0; i < rig->count; i++)
        send_signal(&rig->processes[i], number);
}

static void accuse(struct process *process, const char *offence)
{
    if (process->offence)
        return;
    process->offence = g_strdup(offence);
    process->offence_moment = g_get_monotonic_time();
}

/* The sources end their streams, and the ends drain the rest. */
static void stop_sources(struct supervision *self)
{
    if (self->deadline)
        return;
    self->deadline = g_get_monotonic_time() + self->grace;
    self->next_look = 0;
    service_notify(&self->service, "STOPPING=1");
    for (size_t i = 0; i < self->rig->count; i++) {
        struct process *process = &self->rig->processes[i];

        if (process->suspended)
            send_signal(process, SIGCONT);
        if (node_is_first(process->node))
            send_signal(process, SIGTERM);
    }
}

/* A stage of ours may be waiting for a peer that will never come. Signalled, it still gives the
 * end of its stream time to arrive. */
static void stop_after_failure(struct supervision *self)
{
    stop_sources(self);
    self->failing = true;
    for (size_t i = 0; i < self->rig->count; i++)
        if (self->rig->processes[i].node->kind == NODE_STAGE)
            send_signal(&self->rig->processes[i], SIGTERM);
}

/* A sink that has all its input and is still at work, as on a model, is left to finish. */
static struct process *find_holdout(const struct rig *rig, int64_t now)
{
    struct process *stuck = pulse_stuck(rig, now - STUCK_US);

    for (struct process *at = rig->processes; !stuck && at < rig->processes + rig->count; at++)
        if (at->pid && (at->node->kind != NODE_STAGE || at->slot->kind != STAGE_SINK))
            return at;
    return stuck;
}

static void force_stop(struct supervision *self, int64_t now)
{
    struct process *holdout = find_holdout(self->rig, now);

    if (holdout) {
        g_autofree char *grace = duration_describe(self->grace * 1000);
        g_autofree char *offence = g_strdup_printf("did not stop within %s, and was killed", grace);

        accuse(holdout, offence);
        send_signal(holdout, SIGKILL);
    }
    if (self->last_chance)
        send_to_all(self->rig, SIGKILL);
    self->last_chance |= holdout != NULL;
    self->deadline = now + LAST_GRACE_US;
}

static void hurry(struct supervision *self, int64_t grace)
{
    stop_sources(self);
    self->grace = MIN(self->grace, grace);
    self->deadline = MIN(self->deadline, g_get_monotonic_time() + grace);
    self->next_look = 0;
    self->last_chance = true;
}

static void take_signal(struct supervision *self, int number)
{
    if (number == SIGCHLD)
        rig_reap(self->rig);
    else if (number == SIGTSTP || number == SIGCONT)
        send_to_all(self->rig, number == SIGTSTP ? SIGSTOP : SIGCONT);
    else if (number == KEEPER_ORPHANED)
        hurry(self, ORPHAN_GRACE_US);
    else if (number == SIGQUIT || (number == SIGINT && self->interrupted))
        hurry(self, 0);
    else
        stop_sources(self);
    self->interrupted |= number == SIGINT;
}

/* A program that has ended leaves its input either at its end, or with more to come. Its writer
 * learns of that only now, so that the blame is settled first. */
static void settle_input(struct supervision *self, struct process *process, short events)
{
    if (process->status == 0 && (events & POLLIN))
        accuse(process, "exited before the end of its input, and so cut its writer off");
    close(process->input);
    process->input = -1;
}

static void wait_for_news(struct supervision *self, int64_t now)
{
    struct rig *rig = self->rig;
    g_autofree struct pollfd *watched = g_new0(struct pollfd, rig->count + 1);
    struct signalfd_siginfo signal;

    for (size_t i = 0; i < rig->count; i++)
        watched[i] =
            (struct pollfd){ rig->processes[i].pid ? -1 : rig->processes[i].input, POLLIN, 0 };
    watched[rig->count] = (struct pollfd){ self->signals, POLLIN, 0 };
    poll(watched, rig->count + 1, (int)(MAX(self->next_look - now, 0) / 1000) + 1);
    for (size_t i = 0; i < rig->count; i++)
        if (watched[i].revents)
            settle_input(self, &rig->processes[i], watched[i].revents);
    while (read(self->signals, &signal, sizeof signal) == sizeof signal)
        take_signal(self, (int)signal.ssi_signo);
}

static void look(struct supervision *self, int64_t now)
{
    pulse_look(self->rig, now);

    int64_t pause = self->failing ? INT32_MAX : service_attend(&self->service, self->rig, now);

    if (self->deadline && now >= self->deadline)
        force_stop(self, now);
    self->next_look = now + (self->deadline ? MIN(pause, STOPPING_LOOK_US) : pause);
}

static bool goes_on(struct supervision *self)
{
    bool running = false, unsettled = false;

    for (size_t i = 0; i < self->rig->count; i++) {
        const struct process *process = &self->rig->processes[i];

        if (!self->failing && blame_has_failed(self->rig, process))
            stop_after_failure(self);
        running |= process->pid != 0;
        unsettled |= process->input >= 0;
    }
    if (!running && unsettled) { /* a stray child may keep a pipe open, so this does not wait */
        self->next_look = 0;
        wait_for_news(self, 0);
    }
    return running;
}

bool rig_run(struct rig *rig, int64_t grace, GError **error)
{
    sigset_t signals = keeper_signals();
    struct supervision self = { .rig = rig,
                                .service = service_open(),
                                .grace = grace / 1000,
                                .signals = signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC) };
    bool started = self.signals >= 0 ? rig_release(rig, error)
                                     : fail(error, "cannot watch signals: %s", g_strerror(errno));

    while (started && goes_on(&self)) {
        int64_t now = g_get_monotonic_time();

        if (now >= self.next_look)
            look(&self, now);
        wait_for_news(&self, now);
    }
    service_close(&self.service);
    return started && blame_check(rig, error);
}
