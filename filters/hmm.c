/* Each row's hidden state, in the light of the rows around it. */
#include <math.h>

#include "sequence/observer.h"
#include "sequence/pending.h"
#include "sequence/restart.h"
#include "sequence/source.h"
#include "text/duration.h"

/* Without a lag, windows are offered for release about this often, in seconds of the stream. */
static const double RELEASE_EVERY = 60;

/* A classifier's features already reach into the windows before, which the full transitions would
 * count again, bridging real pauses. */
static const double CLASSIFIER_MEMORY = 0.3;

struct hmm_filter {
    const char *path, *background;
    int method;
    int64_t lag, lag_rows;
    double weight, memory;
    struct restarts restarts;

    bool by_time, by_rows;
    size_t time;
    struct hmm *model;
    struct observer *observer;
    struct hmm_decoder *decoder;
    struct pending *pending;
    size_t rows; /* decoded so far */
};

#define FIELD(name) .offset = offsetof(struct hmm_filter, name)

static const struct option_spec options[] = {
    { .name = "MODEL",
      .operand = true,
      .type = OPTION_PATH,
      FIELD(path),
      .help = "a file from hmm-sink, or written by hand; not needed after a classifier" },
    { .name = "decode",
      .type = OPTION_CHOICE,
      FIELD(method),
      .choices = NAMES("posterior", "viterbi"),
      .fallback = "posterior",
      .help = "each row's likeliest state, or the likeliest whole path" },
    { .name = "lag",
      .type = OPTION_DURATION,
      FIELD(lag),
      .max = 3600,
      .help = "decide each row this long after it, for live use" },
    { .name = "lag-rows",
      .type = OPTION_INTEGER,
      FIELD(lag_rows),
      .max = 10000,
      .help = "decide each row once this many more have come" },
    { .name = "weight",
      .type = OPTION_REAL,
      FIELD(weight),
      .fallback = "1",
      .min = 0.001,
      .max = 1000,
      .help = "multiply the weight of each row's evidence; less smooths more" },
    { .name = "memory",
      .type = OPTION_REAL,
      FIELD(memory),
      .max = 1,
      .help = "keep this share of the transitions' effect (default: 1 with a MODEL, else 0.3)" },
    { .name = "background",
      .type = OPTION_TEXT,
      FIELD(background),
      .value = "STATE",
      .help =
          "answer this state, such as none, only where it is as likely as all others together" },
    { .type = OPTION_GROUP, .name = "restart", FIELD(restarts), .group = restart_options },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct hmm_filter *self = stage_state(stage);
    g_autofree char *hash = NULL;

    if (stage_given(stage, "lag") && stage_given(stage, "lag-rows"))
        return fail_usage(error, "give --lag or --lag-rows, not both");
    if (self->background && self->method == HMM_VITERBI)
        return fail_usage(error, "--background needs the probabilities of --decode posterior");
    self->by_time = self->lag > 0;
    self->by_rows = !self->by_time && (stage_given(stage, "lag") || stage_given(stage, "lag-rows"));
    if (self->path && !(self->model = hmm_load(self->path, &hash, error)))
        return false;
    if (hash)
        stage_record(stage, "model", hash);
    return true;
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    struct hmm_filter *self = stage_state(stage);
    double hop = header_seconds(in, "hop");
    size_t background = 0;

    if (!self->model && !(self->model = hmm_of_classifier(in, error)))
        return false;
    if (!stage_given(stage, "memory"))
        self->memory = self->path ? 1 : CLASSIFIER_MEMORY;
    hmm_keep_memory(self->model, self->memory);
    if (!hmm_adopt_timing(self->model, in, error) ||
        !(self->observer = observer_new(self->model, in, false, error)))
        return false;
    if (self->by_time && !header_require(in, "t", COLUMN_TIME, &self->time, NULL))
        return fail_usage(error, "--lag needs the time column 't'; use --lag-rows");
    while (background < self->model->states &&
           g_strcmp0(self->model->names[background], self->background) != 0)
        background++;
    if (self->background && background == self->model->states)
        return fail_usage(error, "--background: the model has no state '%s'", self->background);
    self->model->weight *= self->weight;
    self->decoder =
        hmm_decoder_new(self->model, self->method,
                        hop > 0 ? (size_t)CLAMP(RELEASE_EVERY / hop, 32, HMM_BATCH) : HMM_BATCH);
    self->pending = pending_new(stage, self->model, background, in, out);
    restarts_begin(&self->restarts, in);
    attributes_set(out->attributes, HMM_ATTRIBUTE, NULL);
    if (self->model->synthetic)
        attributes_set(out->attributes, "synthetic", "yes");
    return true;
}

static void release(struct hmm_filter *self, size_t count)
{
    pending_send(self->pending, hmm_decoder_take(self->decoder, count, NULL), count);
}

static void release_all(struct hmm_filter *self)
{
    release(self, hmm_decoder_held(self->decoder));
}

/* Releases the rows that are at least `age` old at the time `now`. */
static void release_aged(struct hmm_filter *self, int64_t now, int64_t age)
{
    size_t count = 0;

    while (now >= INT64_MIN + age && count < hmm_decoder_held(self->decoder) &&
           pending_time(self->pending, count) <= now - age)
        count++;
    release(self, count);
}

/* Takes some of the rows from `*row` to `end`. A row waits for every row within its lag, and never
 * sees a later one. */
static bool decode(struct hmm_filter *self, const struct block *in, const double *observations,
                   size_t *row, size_t end, GError **error)
{
    size_t count =
        self->by_time || self->by_rows ? 1 : MIN(end - *row, hmm_decoder_room(self->decoder));
    int64_t now = self->by_time ? *block_i64(in, self->time, *row) : 0;

    if (self->by_time)
        release_aged(self, now, self->lag + 1);

    size_t before = hmm_decoder_held(self->decoder);
    bool possible = hmm_decoder_push(
        self->decoder, observations + *row * self->model->emission_count, count, error);

    count = hmm_decoder_held(self->decoder) - before;
    pending_add_rows(self->pending, in, *row, count);
    *row += count;
    self->rows += count;
    if (!possible) {
        g_prefix_error(error, "row %zu: ", self->rows + 1);
        return false;
    }
    if (self->by_time)
        release_aged(self, now, self->lag);
    if (self->by_rows && before >= (size_t)self->lag_rows)
        release(self, 1);
    release(self, hmm_decoder_settle(self->decoder));
    return true;
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    struct hmm_filter *self = stage_state(stage);
    const double *observations = observer_read(self->observer, in, error);

    for (size_t row = 0, end; observations && row < in->rows;) {
        if (restarts_at(&self->restarts, stage_segment(stage), in, row, &end)) {
            release_all(self);
            hmm_decoder_restart(self->decoder);
        }
        while (row < end)
            if (!decode(self, in, observations, &row, end, error))
                return false;
    }
    return observations != NULL;
}

/* With a lag, nobody waits across a break for the rows after it. */
static bool on_break(struct stage *stage, GError **error)
{
    struct hmm_filter *self = stage_state(stage);

    if (self->restarts.rule == RESTART_GAP || self->by_time || self->by_rows)
        release_all(self);
    return true;
}

static bool on_segment(struct stage *stage, const struct segment *segment, GError **error)
{
    struct hmm_filter *self = stage_state(stage);

    restarts_segment(&self->restarts);
    pending_add_segment(self->pending, segment);
    return true;
}

static bool on_gap(struct stage *stage, const struct gap *gap, GError **error)
{
    struct hmm_filter *self = stage_state(stage);

    restarts_gap(&self->restarts);
    pending_add_gap(self->pending, gap);
    return true;
}

/* The tick that is passed on promises nothing about rows that still wait here. */
static bool on_tick(struct stage *stage, int64_t time, GError **error)
{
    struct hmm_filter *self = stage_state(stage);

    if (self->by_time)
        release_aged(self, time, self->lag + 1);
    if (hmm_decoder_held(self->decoder) > 0)
        time = MIN(time, pending_time(self->pending, 0));
    if (time != MISSING_INTEGER)
        stage_emit_tick(stage, time);
    return true;
}

static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    release_all(stage_state(stage));
    return true;
}

static void on_close(struct stage *stage)
{
    struct hmm_filter *self = stage_state(stage);

    pending_free(self->pending);
    hmm_decoder_free(self->decoder);
    observer_free(self->observer);
    hmm_free(self->model);
    restarts_clear(&self->restarts);
}

static const struct stage_spec spec = {
    .name = "hmm",
    .summary = "decode each row's state with a hidden Markov model",
    .produces = "predictions",
    .options = options,
    .state_size = sizeof(struct hmm_filter),
    .on_start = on_start,
    .on_header = on_header,
    .on_block = on_block,
    .on_break = on_break,
    .on_segment = on_segment,
    .on_gap = on_gap,
    .on_tick = on_tick,
    .on_end = on_end,
    .on_close = on_close,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
