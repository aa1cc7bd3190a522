#include "stream/link.h"

struct branch {
    struct outlet *outlet;
    bool broken;
};

struct fanout {
    struct outlet outlet;
    size_t count;
    struct branch branches[];
};

static bool send_frame(struct outlet *outlet, struct bytes frame, GError **error)
{
    struct fanout *self = (struct fanout *)outlet;
    bool failed = false, is_read = false;

    for (struct branch *branch = self->branches; branch < self->branches + self->count; branch++) {
        g_autoptr(GError) fault = NULL;

        branch->broken = branch->broken || !branch->outlet->send(branch->outlet, frame, &fault);
        is_read |= !branch->broken;
        if (fault && fault->code != ERROR_CLOSED)
            failed = !fail(error, "%s", fault->message);
    }
    if (!is_read)
        error_set(error, ERROR_CLOSED, "nothing reads the stream");
    return is_read && !failed;
}

/* Every branch is shut before any is awaited, since one reader may need several to end. */
static bool finish(struct outlet *outlet, bool failed, GError **error)
{
    struct fanout *self = (struct fanout *)outlet;
    bool taken = true;

    for (struct branch *branch = self->branches; branch < self->branches + self->count; branch++)
        branch->outlet->shut(branch->outlet);
    for (struct branch *branch = self->branches; branch < self->branches + self->count; branch++)
        if (!branch->broken && branch->outlet->finish)
            taken &= branch->outlet->finish(branch->outlet, failed, error);
    return taken;
}

static void close_outlet(struct outlet *outlet)
{
    struct fanout *self = (struct fanout *)outlet;

    for (size_t i = 0; i < self->count; i++)
        self->branches[i].outlet->close(self->branches[i].outlet);
    g_free(self);
}

struct outlet *fanout_open(struct outlet *const *outlets, size_t count)
{
    struct fanout *self = g_malloc0(sizeof *self + count * sizeof *self->branches);

    self->outlet = (struct outlet){ .send = send_frame, .finish = finish, .close = close_outlet };
    self->count = count;
    for (size_t i = 0; i < count; i++)
        self->branches[i].outlet = outlets[i];
    return &self->outlet;
}
