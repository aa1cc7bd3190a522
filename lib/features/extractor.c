#include "features/extractor.h"

#include <math.h>
#include <string.h>

#include "features/sets.h"
#include "signal/series.h"

/* A family's kernel, planned for one length of span. */
struct planned {
    const struct feature_family *family;
    const struct family_kernel *kernel;
    size_t length;
    void *plan;
    float *results; /* a vector for each feature */
};

/* One family over one signal or sensor. */
struct task {
    const struct planned *span;
    const struct planned *fallback; /* for windows with too little before them, or NULL */
    size_t signals[FAMILY_MAX_SIGNALS];
    size_t first_column;
};

struct extractor {
    size_t signals, length, hop;
    double rate;
    struct workspace workspace;
    GPtrArray *plans, *names;
    GArray *tasks;

    struct series history; /* kept only if a span is longer than a window */
    size_t longest_span, unbroken;
};

/* The windows of one call. */
struct batch {
    const float *windows;
    size_t count;
    size_t ends[EXTRACTOR_MAX_WINDOWS];     /* in the history */
    size_t unbroken[EXTRACTOR_MAX_WINDOWS]; /* samples up to each end */
    float *const *columns;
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
    planned->plan = planned->kernel->plan(&self->workspace, length, self->rate);
    planned->results = workspace_array(&self->workspace, float, family->count *SIMD_MAX_LANES);
    g_ptr_array_add(self->plans, planned);
    self->longest_span = MAX(self->longest_span, length);
    return planned;
}

/* If the signal is a sensor's x, finds its three axes and returns the prefix of their names. */
static char *find_sensor(const char *const *names, size_t signal, size_t axes[3])
{
    if (!g_str_has_suffix(names[signal], "x"))
        return NULL;

    g_autofree char *name = g_strdup(names[signal]);
    size_t last = strlen(name) - 1;

    for (size_t axis = 0; axis < 3; axis++) {
        name[last] = "xyz"[axis];
        for (axes[axis] = 0; names[axes[axis]] && strcmp(names[axes[axis]], name) != 0;)
            axes[axis]++;
        if (!names[axes[axis]])
            return NULL;
    }
    return g_strndup(name, last);
}

static void add_task(struct extractor *self, const struct feature_part *part,
                     const char *const *names, size_t signal)
{
    const struct feature_family *family = part->family;
    struct task task = { .signals = { signal }, .first_column = self->names->len };
    g_autofree char *prefix = family->signals == 1 ? g_strconcat(names[signal], "_", NULL)
                                                   : find_sensor(names, signal, task.signals);
    size_t span = part->seconds > 0 ? (size_t)llround(part->seconds * self->rate) : self->length;

    if (!prefix)
        return;
    task.span = plan_for(self, family, MAX(span, FAMILY_MIN_LENGTH));
    task.fallback = span > self->length ? plan_for(self, family, self->length) : NULL;
    g_array_append_val(self->tasks, task);
    for (size_t feature = 0; feature < family->count; feature++) {
        g_autofree char *name = family->name(feature);

        g_ptr_array_add(self->names, g_strconcat(prefix, name, part->suffix, NULL));
    }
}

struct extractor *extractor_new(size_t set, struct window_shape shape)
{
    OWNED(extractor) self = g_new0(struct extractor, 1);

    self->signals = g_strv_length((char **)shape.signals);
    self->length = shape.length;
    self->hop = shape.hop;
    self->rate = shape.rate;
    self->workspace = workspace_new();
    self->plans = g_ptr_array_new_with_free_func(g_free);
    self->names = g_ptr_array_new_with_free_func(g_free);
    self->tasks = g_array_new(FALSE, FALSE, sizeof(struct task));
    self->history = series_new(self->signals);
    for (const struct feature_part *part = feature_set_parts(set); part->family; part++)
        for (size_t signal = 0; signal < self->signals; signal++)
            add_task(self, part, shape.signals, signal);
    return self->workspace.failed ? NULL : g_steal_pointer(&self);
}

void extractor_free(struct extractor *self)
{
    if (!self)
        return;
    workspace_clear(&self->workspace);
    g_ptr_array_unref(self->plans);
    g_ptr_array_unref(self->names);
    g_array_unref(self->tasks);
    series_clear(&self->history);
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

static const float *window_end(const struct extractor *self, const struct batch *batch,
                               size_t window, size_t signal)
{
    return batch->windows + (window * self->signals + signal + 1) * self->length;
}

static void remember(struct extractor *self, struct batch *batch, const bool *follows)
{
    struct series *history = &self->history;

    series_drop(history, history->count - MIN(history->count, self->longest_span));
    for (size_t i = 0; i < batch->count; i++) {
        bool joins = follows[i] && self->hop <= self->length && self->unbroken > 0;
        size_t fresh = joins ? self->hop : self->length, at = series_extend(history, fresh);

        for (size_t signal = 0; signal < self->signals; signal++)
            memcpy(series_at(history, signal, at), window_end(self, batch, i, signal) - fresh,
                   fresh * sizeof(float));
        batch->unbroken[i] = self->unbroken = (joins ? self->unbroken : 0) + fresh;
        batch->ends[i] = history->count;
    }
}

/* Computes the task for `count` of the batch's windows, at most one for each lane. */
static void compute(const struct extractor *self, const struct batch *batch,
                    const struct task *task, const struct planned *planned, const size_t *windows,
                    size_t count)
{
    const float *spans[FAMILY_MAX_SIGNALS * SIMD_MAX_LANES];
    size_t lanes = planned->kernel->lanes;
    bool in_a_row = count > 0 && windows[count - 1] - windows[0] == count - 1;

    for (size_t i = 0; i < planned->family->signals * lanes; i++) {
        size_t signal = task->signals[i / lanes], window = windows[MIN(i % lanes, count - 1)];

        spans[i] =
            (planned->length > self->length ? series_at(&self->history, signal, batch->ends[window])
                                            : window_end(self, batch, window, signal)) -
            planned->length;
    }
    planned->kernel->compute(planned->plan, spans, planned->results);
    for (size_t feature = 0; feature < planned->family->count; feature++) {
        float *column = batch->columns[task->first_column + feature];
        const float *results = planned->results + feature * lanes;

        if (in_a_row)
            memcpy(column + windows[0], results, count * sizeof(float));
        for (size_t lane = 0; lane < count && !in_a_row; lane++)
            column[windows[lane]] = results[lane];
    }
}

static void run_task(const struct extractor *self, const struct batch *batch,
                     const struct task *task, const struct planned *planned)
{
    size_t windows[EXTRACTOR_MAX_WINDOWS] = { 0 }, count = 0, lanes = planned->kernel->lanes;

    for (size_t i = 0; i < batch->count; i++) {
        bool falls_back = task->fallback && batch->unbroken[i] < task->span->length;

        if (falls_back == (planned == task->fallback))
            windows[count++] = i;
    }
    for (size_t first = 0; first < count; first += lanes)
        compute(self, batch, task, planned, windows + first, MIN(lanes, count - first));
}

void extractor_run(struct extractor *self, const float *windows, const bool *follows, size_t count,
                   float *const *columns)
{
    struct batch batch = { .windows = windows, .count = count, .columns = columns };

    if (self->longest_span > self->length)
        remember(self, &batch, follows);
    for (guint i = 0; i < self->tasks->len; i++) {
        const struct task *task = &g_array_index(self->tasks, struct task, i);

        run_task(self, &batch, task, task->span);
        if (task->fallback)
            run_task(self, &batch, task, task->fallback);
    }
}
