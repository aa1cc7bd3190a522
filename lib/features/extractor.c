#include "features/extractor.h"

#include <math.h>
#include <string.h>

#include "features/inputs.h"
#include "features/sets.h"

/* A family's kernel, planned for one length of span. */
struct planned {
    const struct feature_family *family;
    const struct family_kernel *kernel;
    size_t length;
    void *plan;
    float *results;  /* a vector for each feature */
    float *mirrored; /* a span for each signal and lane, if spans are longer than windows */
};

/* One part of the set, over all of its signals or sensors. */
struct task {
    const struct planned *span;
    const struct planned *fallback; /* for windows with too little before them, or NULL */
    const GArray *inputs;
    size_t first_column;
};

struct extractor {
    size_t length, reach; /* of a window, and of the longest span */
    double rate;
    struct workspace workspace;
    GPtrArray *plans, *names;
    GArray *signals, *sensors, *tasks;
    struct history history;
};

/* Spans that wait to fill the lanes. Inputs share lanes, so that a lone live window costs the same
 * for many sensors as for one. */
struct queue {
    const struct planned *planned;
    float *const *columns;
    size_t count;
    size_t first_columns[SIMD_MAX_LANES], rows[SIMD_MAX_LANES];
    const float *spans[SENSOR_AXES * SIMD_MAX_LANES];
};

static const struct planned *plan_for(struct extractor *self, const struct feature_family *family,
                                      size_t length)
{
    for (guint i = 0; i < self->plans->len; i++) {
        const struct planned *planned = self->plans->pdata[i];

        if (planned->family == family && planned->length == length)
            return planned;
    }

    struct planned *planned = g_new(struct planned, 1);

    *planned = (struct planned){ .family = family, .kernel = family->kernel(), .length = length };

    size_t lanes = planned->kernel->lanes;

    planned->plan = planned->kernel->plan(&self->workspace, length, self->rate);
    planned->results = workspace_array(&self->workspace, float, (family->count * lanes));
    if (length > self->length)
        planned->mirrored =
            workspace_array(&self->workspace, float, (family->signals * lanes * length));
    g_ptr_array_add(self->plans, planned);
    self->reach = MAX(self->reach, length);
    return planned;
}

static const struct feature_input *input_at(const struct task *task, size_t index)
{
    return &g_array_index(task->inputs, struct feature_input, index);
}

static size_t first_column(const struct task *task, size_t input)
{
    return task->first_column + input * task->span->family->count;
}

static void add_task(struct extractor *self, const struct feature_part *part)
{
    const struct feature_family *family = part->family;
    struct task task = { .inputs = family->signals == 1 ? self->signals : self->sensors,
                         .first_column = self->names->len };
    size_t span = part->seconds > 0 ? (size_t)llround(part->seconds * self->rate) : self->length;
    g_autofree char *suffix =
        part->seconds > 0 ? g_strdup_printf("_%gs", part->seconds) : g_strdup("");

    if (task.inputs->len == 0)
        return;
    task.span = plan_for(self, family, MAX(span, FAMILY_MIN_LENGTH));
    if (span > self->length && part->short_past == PAST_LEFT_OUT)
        task.fallback = plan_for(self, family, self->length);
    g_array_append_val(self->tasks, task);
    for (size_t input = 0; input < task.inputs->len; input++)
        for (size_t feature = 0; feature < family->count; feature++) {
            g_autofree char *name = family->name(feature);

            g_ptr_array_add(self->names,
                            g_strconcat(input_at(&task, input)->prefix, name, suffix, NULL));
        }
}

struct extractor *extractor_new(size_t set, struct window_shape shape)
{
    OWNED(extractor) self = g_new0(struct extractor, 1);

    self->length = shape.length;
    self->rate = shape.rate;
    self->workspace = workspace_new();
    self->plans = g_ptr_array_new_with_free_func(g_free);
    self->names = g_ptr_array_new_with_free_func(g_free);
    self->tasks = g_array_new(FALSE, FALSE, sizeof(struct task));
    self->signals = inputs_of_signals(shape.signals);
    self->sensors = inputs_of_sensors(shape.signals);
    if (feature_sets[set].sorts_sides)
        inputs_pair_sides(self->sensors);
    for (const struct feature_part *part = feature_sets[set].parts; part->family; part++)
        add_task(self, part);
    self->history = history_new(self->signals->len, shape.length, shape.hop, self->reach);
    return self->workspace.failed ? NULL : g_steal_pointer(&self);
}

void extractor_free(struct extractor *self)
{
    if (!self)
        return;
    workspace_clear(&self->workspace);
    g_ptr_array_unref(self->plans);
    g_ptr_array_unref(self->names);
    g_array_unref(self->signals);
    g_array_unref(self->sensors);
    g_array_unref(self->tasks);
    history_clear(&self->history);
    g_free(self);
}

size_t extractor_count(const struct extractor *self)
{
    return self->names->len;
}

const char *extractor_name(const struct extractor *self, size_t feature)
{
    return self->names->pdata[feature];
}

static void flush(struct queue *queue)
{
    if (queue->count == 0)
        return;

    const struct planned *planned = queue->planned;
    size_t lanes = planned->kernel->lanes, last = queue->count - 1;
    bool in_a_row = queue->first_columns[last] == queue->first_columns[0] &&
                    queue->rows[last] == queue->rows[0] + last;

    for (size_t axis = 0; axis < planned->family->signals; axis++)
        for (size_t lane = queue->count; lane < lanes; lane++)
            queue->spans[axis * lanes + lane] = queue->spans[axis * lanes];
    planned->kernel->compute(planned->plan, queue->spans, planned->results);
    for (size_t feature = 0; feature < planned->family->count; feature++) {
        float *const *columns = queue->columns + feature;
        const float *results = planned->results + feature * lanes;

        if (in_a_row)
            memcpy(columns[queue->first_columns[0]] + queue->rows[0], results,
                   queue->count * sizeof(float));
        for (size_t lane = 0; lane <= last && !in_a_row; lane++)
            columns[queue->first_columns[lane]][queue->rows[lane]] = results[lane];
    }
    queue->count = 0;
}

/* Takes the span of the signals up to a window's end, of which `known` samples have come. */
static void enqueue(struct queue *queue, const struct history *history, const size_t *signals,
                    size_t window, size_t known)
{
    const struct planned *planned = queue->planned;
    size_t lanes = planned->kernel->lanes, length = planned->length;

    for (size_t axis = 0; axis < planned->family->signals; axis++) {
        size_t slot = axis * lanes + queue->count;
        const float *end = history->tracks[signals[axis]].ends[window];

        if (known < length)
            history_mirror(planned->mirrored + slot * length, length, end, known);
        queue->spans[slot] = known < length ? planned->mirrored + slot * length : end - length;
    }
    queue->rows[queue->count++] = window;
    if (queue->count == lanes)
        flush(queue);
}

static void run_task(const struct extractor *self, const struct task *task, size_t count,
                     float *const *columns)
{
    struct queue whole = { .planned = task->span, .columns = columns };
    struct queue cut_short = { .planned = task->fallback, .columns = columns };

    for (size_t input = 0; input < task->inputs->len; input++)
        for (size_t window = 0; window < count; window++) {
            const size_t *signals = input_at(task, input)->signals;
            size_t known = SIZE_MAX;

            for (size_t axis = 0; axis < task->span->family->signals; axis++)
                known = MIN(known, self->history.tracks[signals[axis]].unbroken[window]);

            struct queue *queue =
                task->fallback && known < task->span->length ? &cut_short : &whole;

            queue->first_columns[queue->count] = first_column(task, input);
            enqueue(queue, &self->history, signals, window, known);
        }
    flush(&whole);
    flush(&cut_short);
}

/* Where one side is missing, both columns get the other's value. */
static void sort_sides(const struct task *task, size_t count, float *const *columns)
{
    for (size_t input = 0; input < task->inputs->len; input++) {
        int right = input_at(task, input)->right;

        for (size_t feature = 0; right >= 0 && feature < task->span->family->count; feature++) {
            float *larger = columns[first_column(task, input) + feature];
            float *smaller = columns[first_column(task, (size_t)right) + feature];

            for (size_t row = 0; row < count; row++) {
                float a = larger[row], b = smaller[row];

                larger[row] = a > b || isnan(b) ? a : b;
                smaller[row] = a < b || isnan(b) ? a : b;
            }
        }
    }
}

void extractor_run(struct extractor *self, const float *windows, const bool *follows, size_t count,
                   float *const *columns)
{
    history_add(&self->history, windows, follows, count);
    for (guint i = 0; i < self->tasks->len; i++) {
        const struct task *task = &g_array_index(self->tasks, struct task, i);

        run_task(self, task, count, columns);
        sort_sides(task, count, columns);
    }
}
