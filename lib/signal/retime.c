#include "signal/retime.h"

#include <glib.h>
#include <stdlib.h>

#include "text/duration.h"

#define MIN_PERIOD (SECOND / 50000)
#define BURST_SPAN (125 * MILLISECOND) /* the stamps of one burst lie within this */
#define BURST_INTERVAL (12 * SECOND)   /* and the next burst comes within this */
#define MAX_SMOOTHING (100 * MILLISECOND)
#define WARM_UP (400 * MILLISECOND)

enum { MAX_WAITING = 1 << 16, STEPS_PER_MEASURE = 16, WARM_UP_BURSTS = 3, WARM_UP_PAUSES = 8 };

struct stamps {
    int64_t *at;
    size_t count;
    bool last;
};

/* Samples that one stamp, the last one's, must place. */
struct clump {
    size_t count;
    size_t after_pause; /* the first sample after its last long step */
    bool flows_on;      /* it was cut short, with no pause in sight */
};

static const struct retimed wait_for_more = { .kind = RETIMED_WAIT };

struct retimer retimer_new(int64_t period, int64_t tolerance)
{
    return (struct retimer){ .period = CLAMP(period, MIN_PERIOD, BURST_INTERVAL),
                             .tolerance = tolerance };
}

static void set_period(struct retimer *self, int64_t elapsed, size_t samples)
{
    self->period = CLAMP(elapsed / (int64_t)samples, MIN_PERIOD, BURST_INTERVAL);
}

static int64_t median_of_three(const int64_t value[3])
{
    return MAX(MIN(value[0], value[1]), MIN(MAX(value[0], value[1]), value[2]));
}

/* A link that comes back first sends what it had queued, which says nothing of the rate. Returns
 * the middle of the stretch if most samples lie before that, and else its start. */
static size_t pass_backlog(const int64_t *at, size_t from, size_t to)
{
    size_t middle = from;

    while (at[middle] - at[from] < WARM_UP / 2)
        middle++;
    return middle < to && middle - from > 2 * (to - middle + 1) ? middle : from;
}

/* Measures the period at the start of a run: over a stretch without pauses or, where there is none,
 * from pause to pause. A segment's nominal rate is too often wrong. False if it must wait. */
static bool learn_period(struct retimer *self, struct stamps stamps)
{
    int64_t periods[WARM_UP_BURSTS];
    size_t from = 0, bursts = 0, pauses = 0, i = 1;
    const int64_t *at = stamps.at;

    for (; i < MAX_WAITING && bursts < WARM_UP_BURSTS && pauses < WARM_UP_PAUSES; i++) {
        if (i == stamps.count && !stamps.last)
            return false;

        bool paused = i == stamps.count || llabs(at[i] - at[i - 1]) > BURST_SPAN;

        if (!paused && at[i] - at[from] >= WARM_UP) {
            from = pass_backlog(at, from, i);
            set_period(self, at[i] - at[from], i - from);
            return true;
        }
        if (!paused)
            continue;
        if (from > 0 && at[i - 1] > at[from - 1] && at[i - 1] - at[from - 1] <= BURST_INTERVAL)
            periods[bursts++] = (at[i - 1] - at[from - 1]) / (int64_t)(i - from);
        if (i == stamps.count)
            break;
        from = i;
        pauses++;
    }
    if (bursts > 0)
        set_period(self, bursts == WARM_UP_BURSTS ? median_of_three(periods) : periods[0], 1);
    else if (pauses == 0 && at[i - 1] > at[0])
        set_period(self, at[i - 1] - at[0], i - 1);
    return true;
}

/* Gives a lone stamp far from both its neighbours the one before it. False if it must wait. */
static bool tame(const struct retimer *self, struct stamps stamps, size_t i, int64_t before)
{
    int64_t *at = stamps.at, slack = self->tolerance;

    if (llabs(at[i] - before) <= slack)
        return true;
    if (i + 1 == stamps.count)
        return stamps.last;
    if (at[i + 1] >= before - slack && (at[i] < before || at[i] > at[i + 1] + slack))
        at[i] = before;
    return true;
}

/* A clump ends before a proper step, once it has moved the clock on. Empty if it must wait. */
static struct clump find_clump(const struct retimer *self, struct stamps stamps)
{
    const int64_t *at = stamps.at, small = self->period / 4;
    struct clump clump = { .count = 1 };

    for (; clump.count < MAX_WAITING; clump.count++) {
        size_t next = clump.count;

        if (next == stamps.count)
            return stamps.last ? clump : (struct clump){ 0 };
        if (!tame(self, stamps, next, at[next - 1]))
            return (struct clump){ 0 };

        int64_t step = at[next] - at[next - 1];
        bool moved_on = !self->running || at[next - 1] >= self->time + small;

        if (step < -self->tolerance || (moved_on && step >= small))
            break;
        clump.flows_on = moved_on && at[next] - at[clump.after_pause] > BURST_SPAN;
        if (clump.flows_on)
            break;
        if (step > BURST_SPAN)
            clump.after_pause = next;
    }
    return clump;
}

static void restart_measure(struct retimer *self)
{
    self->measured_from = self->stamp;
    self->measured_samples = self->measured_steps = 0;
}

/* Quick samples that go on for longer than a burst, and are not making up for a pause, mean that
 * the rate has risen. */
static struct clump next_clump(struct retimer *self, struct stamps stamps)
{
    struct clump clump = find_clump(self, stamps);
    int64_t length = (int64_t)clump.count * self->period;

    if (!clump.flows_on || (self->running && stamps.at[clump.count - 1] - self->time > length / 2))
        return clump;
    set_period(self, stamps.at[clump.count] - stamps.at[clump.after_pause],
               clump.count - clump.after_pause);
    restart_measure(self);
    return find_clump(self, stamps);
}

static void measure(struct retimer *self, size_t samples, size_t steps)
{
    self->measured_samples += samples;
    self->measured_steps += steps;
    if (self->measured_steps < STEPS_PER_MEASURE)
        return;
    set_period(self, self->stamp - self->measured_from, self->measured_samples);
    restart_measure(self);
}

static void spread(struct retimer *self, int64_t *at, size_t count, int64_t from, int64_t to)
{
    double step = (double)(to - from) / (double)count;

    self->stamp = at[count - 1];
    self->time = at[count - 1] = to;
    self->burst = to - from - (int64_t)step;
    for (size_t i = 1; i < count; i++)
        at[i - 1] = from + (int64_t)(step * (double)i);
}

static struct retimed start_run(struct retimer *self, struct stamps stamps)
{
    if (!learn_period(self, stamps))
        return wait_for_more;

    size_t count = next_clump(self, stamps).count;

    if (count == 0)
        return wait_for_more;

    int64_t end = stamps.at[count - 1], length = (int64_t)count * self->period;

    if (count > 1 && length > BURST_INTERVAL) /* the clock stands still */
        return (struct retimed){ .kind = RETIMED_BREAK, .count = count };
    spread(self, stamps.at, count, end - length, end);
    self->running = true;
    restart_measure(self);
    return (struct retimed){ .kind = RETIMED_SAMPLES, .count = count };
}

/* Takes the stamps that follow at about the period, as they are. */
static size_t take_steady(struct retimer *self, struct stamps stamps)
{
    size_t taken = 0;

    for (bool steady = true; steady && taken < stamps.count;) {
        size_t first = taken;
        size_t end = MIN(stamps.count, taken + STEPS_PER_MEASURE - self->measured_steps);
        int64_t least = self->period / 4, time = self->time;
        uint64_t range = (uint64_t)(self->period * 3 / 2 - least);

        while (taken < end && (uint64_t)(stamps.at[taken] - time - least) <= range)
            time = stamps.at[taken++];
        steady = taken == end;
        if (taken > first) {
            self->time = self->stamp = time;
            self->burst = 0;
            measure(self, taken - first, taken - first);
        }
    }
    return taken;
}

static struct retimed end_run(struct retimer *self, size_t dropped)
{
    self->running = false;
    return (struct retimed){ .kind = RETIMED_BREAK, .count = dropped };
}

static struct retimed take_clump(struct retimer *self, struct stamps stamps)
{
    if (!tame(self, stamps, 0, self->stamp))
        return wait_for_more;
    if (stamps.at[0] < self->stamp - self->tolerance)
        return end_run(self, 0);

    struct clump clump = next_clump(self, stamps);

    if (clump.count == 0)
        return wait_for_more;

    int64_t end = stamps.at[clump.count - 1], length = (int64_t)clump.count * self->period;
    int64_t late = end - self->time - length;
    size_t missing = 0;

    if (late > MAX(self->tolerance, MAX(self->period * 5 / 2, length * 3 / 4)))
        return end_run(self, clump.after_pause);
    if (end <= self->time || late < -MAX(SECOND, length * 3 / 4))
        return end_run(self, clump.count);
    if (clump.count > 1) /* arrival times wander more than the sensor's own clock */
        end -= CLAMP(late * 3 / 4, -MAX_SMOOTHING, MAX_SMOOTHING);
    else if (late >= self->period * 3 / 4)
        missing = (size_t)((late + self->period / 2) / self->period);
    spread(self, stamps.at, clump.count, self->time, end);
    measure(self, clump.count, 1);
    return (struct retimed){ .kind = RETIMED_SAMPLES, .count = clump.count, .missing = missing };
}

struct retimed retime(struct retimer *self, int64_t *stamps, size_t count, bool last)
{
    struct stamps waiting = { stamps, count, last };

    if (count == 0)
        return wait_for_more;
    if (!self->running)
        return start_run(self, waiting);

    size_t steady = take_steady(self, waiting);

    return steady ? (struct retimed){ .kind = RETIMED_SAMPLES, .count = steady }
                  : take_clump(self, waiting);
}

int64_t retimer_patience(const struct retimer *self)
{
    return self->tolerance + MAX(2 * SECOND, 2 * self->burst + 4 * self->period);
}

bool retime_is_clock_jump(int64_t step, bool is_wall_clock)
{
    /* Summer time and travel move a wall clock by whole hours; setting it can move it by years. */
    bool whole_hours = step > HOUR / 2 && (step + SECOND / 4) % HOUR < SECOND / 2;

    return step < 0 || (is_wall_clock && whole_hours) || step > 30 * DAY;
}
