#include "sequence/decoding.h"

#include <math.h>

#include "sequence/observer.h"
#include "sequence/pending.h"
#include "sequence/source.h"

struct decoding {
    struct stage *stage;
    struct decoding_settings settings;
    const struct header *in;
    size_t time; /* the column, under a lag in time */
    struct restarts restarts;
    struct pending *pending;
    size_t rows; /* decoded so far */

    char *handed_text; /* of the classifier whose rows are coming */
    struct hmm *handed;
    const struct hmm *model;
    struct observer *observer;
    struct hmm_feed *feed;
};

static void send_answers(void *context, struct hmm_answers answers, size_t count)
{
    const struct decoding *self = context;

    pending_send(self->pending, self->model, answers, count);
}

static bool use_model(struct decoding *self, struct hmm *model, GError **error)
{
    const struct decoding_settings *settings = &self->settings;

    if (!isnan(settings->memory))
        model->memory = settings->memory;
    if (settings->background)
        model->background = hmm_find_name(model->names, settings->background);
    if (settings->background && *settings->background && model->background == HMM_NO_STATE)
        return fail_usage(error, "--background: the model has no state '%s'", settings->background);
    model->weight *= settings->weight;
    hmm_apply_memory(model);
    if (!hmm_adopt_timing(model, self->in, error) ||
        !(self->observer = observer_new(model, self->in, false, error)))
        return false;
    self->model = model;
    self->feed = hmm_feed_new(model, settings->method, settings->lag, send_answers, self);
    return true;
}

static void drop_model(struct decoding *self)
{
    g_clear_pointer(&self->feed, hmm_feed_free);
    g_clear_pointer(&self->observer, observer_free);
    g_clear_pointer(&self->handed, hmm_free);
    g_clear_pointer(&self->handed_text, g_free);
}

static bool prepare(struct decoding *self, struct header *out, GError **error)
{
    struct hmm *model = self->settings.model;

    if (!model && !classes_of(self->in))
        return fail_without_model(self->in, error);
    if (model && !use_model(self, model, error))
        return false;
    if (self->settings.lag.kind == HMM_LAG_TIME &&
        !header_require(self->in, "t", COLUMN_TIME, &self->time, NULL))
        return fail_usage(error, "--lag needs the time column 't'; use --lag-rows");
    self->pending = pending_new(self->stage, model ? model->names : classes_of(self->in),
                                !model || hmm_reads_classifier(model), self->in, out);
    restarts_begin(&self->restarts, self->in);
    if (model && model->synthetic)
        attributes_set(out->attributes, "synthetic", "yes");
    return true;
}

struct decoding *decoding_new(struct stage *stage, const struct decoding_settings *settings,
                              const struct header *in, struct header *out, GError **error)
{
    OWNED(decoding) self = g_new(struct decoding, 1);

    *self = (struct decoding){ .stage = stage,
                               .settings = *settings,
                               .in = in,
                               .time = NO_COLUMN,
                               .restarts.rule = settings->restart };
    return prepare(self, out, error) ? g_steal_pointer(&self) : NULL;
}

void decoding_free(struct decoding *decoding)
{
    if (!decoding)
        return;
    drop_model(decoding);
    pending_free(decoding->pending);
    restarts_clear(&decoding->restarts);
    g_free(decoding);
}

void decoding_end(struct decoding *decoding)
{
    if (decoding->feed)
        hmm_feed_flush(decoding->feed);
}

/* With a lag, nobody waits across a break for the rows after it. */
static void reach_break(struct decoding *self)
{
    if (self->restarts.rule == RESTART_GAP || self->settings.lag.kind != HMM_LAG_NONE)
        decoding_end(self);
}

/* No sequence reaches from one classifier's rows into another's. */
static bool follow_classifier(struct decoding *self, const struct segment *segment, GError **error)
{
    const char *text = attributes_get(segment->attributes, HMM_ATTRIBUTE);

    if (text && g_strcmp0(text, self->handed_text) == 0)
        return true;
    decoding_end(self);
    drop_model(self);
    self->handed_text = g_strdup(text);
    self->handed = hmm_of_classifier(self->in, segment, error);
    return self->handed && use_model(self, self->handed, error);
}

/* The handed model goes no further: it does not describe what has been decoded. */
bool decoding_segment(struct decoding *decoding, const struct segment *segment, GError **error)
{
    OWNED(segment) passed = segment_copy(segment);

    reach_break(decoding);
    if (!decoding->settings.model && !follow_classifier(decoding, segment, error))
        return false;
    attributes_set(passed->attributes, HMM_ATTRIBUTE, NULL);
    restarts_segment(&decoding->restarts);
    pending_add_segment(decoding->pending, passed);
    return true;
}

void decoding_gap(struct decoding *decoding, const struct gap *gap)
{
    reach_break(decoding);
    restarts_gap(&decoding->restarts);
    pending_add_gap(decoding->pending, gap);
}

static bool decode(struct decoding *self, const struct block *in, const double *observations,
                   size_t first, size_t count, GError **error)
{
    const int64_t *times = self->time == NO_COLUMN ? NULL : block_i64(in, self->time, first);

    pending_add_rows(self->pending, in, first, count);

    size_t taken = hmm_feed_add(self->feed, observations + first * self->model->emission_count,
                                times, count, error);

    self->rows += taken;
    if (taken < count)
        g_prefix_error(error, "row %zu: ", self->rows + 1);
    return taken == count;
}

bool decoding_block(struct decoding *decoding, const struct block *in, GError **error)
{
    const double *observations = observer_read(decoding->observer, in, error);

    for (size_t row = 0, end; observations && row < in->rows; row = end) {
        if (restarts_at(&decoding->restarts, stage_segment(decoding->stage), in, row, &end))
            hmm_feed_restart(decoding->feed);
        if (!decode(decoding, in, observations, row, end - row, error))
            return false;
    }
    return observations != NULL;
}

/* The tick that is passed on promises nothing about rows that still wait here. */
void decoding_tick(struct decoding *decoding, int64_t time)
{
    if (decoding->feed)
        hmm_feed_tick(decoding->feed, time);
    time = MIN(time, pending_oldest_time(decoding->pending));
    if (time != MISSING_INTEGER)
        stage_emit_tick(decoding->stage, time);
}
