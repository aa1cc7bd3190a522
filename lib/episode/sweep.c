#include "episode/sweep.h"

#include "text/duration.h"

/* Progress is told this often, so that a listener can follow a stream that has no episodes.
 * Every zone's midnight is a multiple of it. */
#define TICK_STEP (15 * MINUTE)

/* A gap that is still growing is sent in pieces of at least this length. */
#define GAP_PIECE MINUTE

/* Windows whose times were rounded still touch. */
#define WINDOW_SLACK MILLISECOND

void sweep_begin(struct sweep *sweep, double rate)
{
    sweep->started = false;
    sweep->period = rate > 1e-6 ? (int64_t)((double)SECOND / rate) : 0;
    sweep->finder.found = sweep->listener->run;
    sweep->finder.context = sweep->context;
    sweep->finder.episodes = 0;
}

static void send_gap(struct sweep *sweep, struct gap gap)
{
    if (sweep->listener->gap)
        sweep->listener->gap(sweep->context, &gap);
    sweep->now = sweep->ticked = gap.end;
}

static void skip_to(struct sweep *sweep, int64_t time, const char *reason)
{
    send_gap(sweep, (struct gap){ .start = sweep->now, .end = time, .reason = reason });
}

static void send_unlabelled(struct sweep *sweep)
{
    if (sweep->unlabelled_for > 0)
        send_gap(sweep, (struct gap){ .start = sweep->now - sweep->unlabelled_for,
                                      .end = sweep->now,
                                      .reason = GAP_NOT_LABELLED });
    sweep->unlabelled_for = 0;
}

static void send_tick(struct sweep *sweep)
{
    int64_t settled = episode_finder_settled(&sweep->finder, sweep->now - sweep->unlabelled_for);

    if (settled > sweep->ticked && sweep->listener->tick)
        sweep->listener->tick(sweep->context, settled);
    sweep->ticked = MAX(sweep->ticked, settled);
}

static void start_at(struct sweep *sweep, int64_t time)
{
    if (sweep->started)
        return;
    sweep->started = true;
    sweep->now = sweep->row.start = sweep->row.end = time;
    sweep->ticked = INT64_MIN;
    send_tick(sweep);
}

/* Gives the time up to `end` to the latest row. */
static void advance(struct sweep *sweep, int64_t end)
{
    int64_t start = sweep->now;

    if (end <= start)
        return;
    if (sweep->row.class == CLASS_UNKNOWN) {
        episode_finder_break(&sweep->finder);
        sweep->unlabelled_for += end - start;
    } else {
        send_unlabelled(sweep);
        episode_finder_add(&sweep->finder, start, end, sweep->row.class);
    }
    sweep->now = end;
    if (end / TICK_STEP != start / TICK_STEP)
        send_tick(sweep);
}

void sweep_break(struct sweep *sweep)
{
    if (!sweep->unbroken)
        return;
    advance(sweep, sweep->row.end + (sweep->windows ? 0 : sweep->period));
    episode_finder_break(&sweep->finder);
    send_unlabelled(sweep);
    send_tick(sweep);
    sweep->unbroken = false;
}

static int64_t longest_step(const struct sweep *sweep)
{
    return MAX(sweep->max_step, 2 * sweep->period);
}

/* A long step may be a hole, unless the next one is as long. */
static void learn_period(struct sweep *sweep, int64_t step)
{
    if (step > 0 && (step <= sweep->max_step || ABS(step - sweep->last_step) <= step / 10))
        sweep->period = MIN(step, DAY);
    sweep->last_step = MAX(step, 0);
}

/* Overlapping windows meet in the middle of their overlap, so each stands for the hop around its
 * centre, and the first and last also for their outer ends. */
void sweep_row(struct sweep *sweep, int64_t start, int64_t end, size_t class)
{
    start_at(sweep, start);

    int64_t step = start - sweep->row.end;

    if (!sweep->windows && sweep->period == 0)
        learn_period(sweep, step);
    if (MAX(sweep->row.start - start, sweep->now - end) > longest_step(sweep)) {
        sweep_break(sweep);
        skip_to(sweep, start, GAP_CLOCK_JUMP);
    } else if (!sweep->unbroken || step > (sweep->windows ? WINDOW_SLACK : longest_step(sweep))) {
        sweep_break(sweep);
        if (start > sweep->now)
            skip_to(sweep, start, GAP_NO_DATA);
    } else {
        advance(sweep, sweep->windows ? start - step / 2 : start);
    }
    sweep->unbroken = true;
    sweep->row = (struct run){ .start = start, .end = end, .class = class };
    advance(sweep, start + (end - start) / 2 + MIN(sweep->hop, end - start) / 2);
}

/* How long after the latest row the next can still be on its way. */
static int64_t patience(const struct sweep *sweep)
{
    return sweep->row.end - sweep->row.start + longest_step(sweep);
}

/* The samples before a gap that did not fill a window are counted in with it. */
void sweep_gap(struct sweep *sweep, struct gap gap)
{
    bool backwards = gap.end < gap.start;

    start_at(sweep, gap.start);
    if (gap.start - sweep->now > patience(sweep))
        skip_to(sweep, gap.start, GAP_NO_DATA);
    if (backwards)
        sweep->row.start = sweep->row.end = gap.end;
    else
        gap.end = MAX(gap.end, sweep->now);
    gap.start = sweep->now;
    send_gap(sweep, gap);
}

/* A silence ends an episode at once, but waits a while for the gap that will say why. */
void sweep_tick(struct sweep *sweep, int64_t time)
{
    if (!sweep->started)
        return;
    if (time - sweep->row.end > patience(sweep))
        sweep_break(sweep);
    if (sweep->unlabelled_for >= GAP_PIECE)
        send_unlabelled(sweep);
    if (!sweep->unbroken && time - sweep->now >= GAP_PIECE)
        skip_to(sweep, time, GAP_NO_DATA);
    send_tick(sweep);
}
