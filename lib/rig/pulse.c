#include "rig/pulse.h"

#include <sys/ioctl.h>

static int64_t frames_offered(const struct rig *rig, const struct node *node)
{
    for (guint i = 0; i < node->ins->len; i++)
        if (link_at(node->ins, i)->kind == LINK_DATA && link_at(node->ins, i)->writer)
            return rig_process(rig, link_at(node->ins, i)->writer)->slot->out.frames;
    return 0;
}

static bool reads_its_input(const struct rig *rig, struct process *process)
{
    int64_t frames = frames_offered(rig, process->node);
    int unread = 0;

    if (process->input >= 0)
        ioctl(process->input, FIONREAD, &unread);

    /* A pipe that is kept full shows only that more frames have gone in. */
    bool reads = unread == 0 || unread < process->unread_seen ||
                 (unread == process->unread_seen && frames > process->frames_seen + 1);

    process->unread_seen = unread;
    process->frames_seen = frames;
    return reads;
}

void pulse_look(struct rig *rig, int64_t now)
{
    for (struct process *at = rig->processes; at < rig->processes + rig->count; at++) {
        uint32_t beats = at->slot->beats;
        bool alive =
            at->node->kind == NODE_STAGE ? beats != at->beats_seen : reads_its_input(rig, at);

        at->beats_seen = beats;
        if (alive && !at->suspended)
            at->alive_moment = now;
    }
}

struct process *pulse_stuck(const struct rig *rig, int64_t moment)
{
    for (size_t i = rig->count; i-- > 0;)
        if (rig->processes[i].pid && rig->processes[i].alive_moment <= moment)
            return &rig->processes[i];
    return NULL;
}
