/* Trains a hidden Markov model, from labels or by Baum-Welch. */
#include "hmm/json.h"
#include "sequence/corpus.h"
#include "sequence/restart.h"
#include "sequence/source.h"
#include "stage/stage.h"

struct hmm_sink {
    const char *path, *from;
    struct corpus_settings choice;
    int64_t states, iterations, attempts, seed;
    double smoothing, tolerance;
    bool constant;
    struct restarts restarts;

    FILE *out;
    const struct header *in;
    struct corpus *corpus;
    struct hmm *model;
    struct hmm_fit fit;
    int64_t attempt;
};

#define FIELD(name) .offset = offsetof(struct hmm_sink, name)

static const struct option_spec options[] = {
    { .name = "output",
      .letter = 'o',
      .type = OPTION_PATH,
      FIELD(path),
      .value = "MODEL",
      .help = "write the model to this file instead of standard output" },
    { .name = "columns",
      .type = OPTION_TEXT,
      FIELD(choice.columns),
      .value = "A,B",
      .help = "observe these columns, not the stream's probabilities, features or signals" },
    { .name = "categorical",
      .type = OPTION_TEXT,
      FIELD(choice.categorical),
      .value = "A,B",
      .help = "read these numeric columns as categories" },
    { .name = "label",
      .type = OPTION_TEXT,
      FIELD(choice.label),
      .value = "COLUMN",
      .fallback = "label",
      .help = "the column that gives each row's state" },
    { .name = "constant",
      .type = OPTION_FLAG,
      FIELD(constant),
      .help = "the state never changes within a sequence, so evidence builds up" },
    { .name = "states",
      .type = OPTION_INTEGER,
      FIELD(states),
      .min = 1,
      .max = HMM_MAX_STATES,
      .help = "find this many states by Baum-Welch, without labels" },
    { .name = "from",
      .type = OPTION_PATH,
      FIELD(from),
      .value = "MODEL",
      .help = "improve this model by Baum-Welch, without labels" },
    { .name = "smoothing",
      .type = OPTION_REAL,
      FIELD(smoothing),
      .fallback = "1",
      .max = 1e6,
      .help = "add this to every count, so that the unseen stays possible" },
    { .name = "iterations",
      .type = OPTION_INTEGER,
      FIELD(iterations),
      .fallback = "200",
      .min = 1,
      .max = 1e6,
      .help = "the most rounds of Baum-Welch" },
    { .name = "tolerance",
      .type = OPTION_REAL,
      FIELD(tolerance),
      .fallback = "0.01",
      .max = 1e9,
      .help = "stop when a round changes the log-likelihood by less" },
    { .name = "attempts",
      .type = OPTION_INTEGER,
      FIELD(attempts),
      .fallback = "5",
      .min = 1,
      .max = 1000,
      .help = "with --states, keep the best of this many first guesses" },
    { .name = "seed",
      .type = OPTION_INTEGER,
      FIELD(seed),
      .fallback = "1",
      .help = "seed of the first guesses" },
    { .type = OPTION_GROUP, .name = "restart", FIELD(restarts.rule), .group = restart_options },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct hmm_sink *self = stage_state(stage);

    if (self->from && (self->states || self->choice.columns || self->choice.categorical))
        return fail_usage(error, "--from takes its states and columns from the model");
    if (self->from || self->states) {
        if (self->constant || stage_given(stage, "label"))
            return fail_usage(error, "--label and --constant are for training from labels, which "
                                     "--states and --from do not use");
        self->choice.label = NULL;
    }
    if (self->from && !(self->choice.model = self->model = hmm_load(self->from, NULL, error)))
        return false;
    self->out = stage_open_file(stage, self->path, error);
    return self->out != NULL;
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    struct hmm_sink *self = stage_state(stage);

    self->in = in;
    restarts_begin(&self->restarts, in);
    return (!self->model || hmm_adopt_timing(self->model, in, error)) &&
           (self->corpus = corpus_new(in, &self->choice, error));
}

static bool on_segment(struct stage *stage, const struct segment *segment, GError **error)
{
    struct hmm_sink *self = stage_state(stage);

    restarts_segment(&self->restarts);
    corpus_segment(self->corpus, segment);
    return true;
}

static bool on_gap(struct stage *stage, const struct gap *gap, GError **error)
{
    restarts_gap(&((struct hmm_sink *)stage_state(stage))->restarts);
    return true;
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    struct hmm_sink *self = stage_state(stage);

    for (size_t row = 0, end; row < in->rows; row = end)
        if (restarts_at(&self->restarts, stage_segment(stage), in, row, &end))
            corpus_begin_sequence(self->corpus, row);
    return corpus_add(self->corpus, in, error);
}

static bool keep_going(void *stage, size_t iteration)
{
    const struct hmm_sink *self = stage_state(stage);

    stage_progress(stage, "training",
                   (double)self->attempt + (double)iteration / (double)self->iterations,
                   self->from ? 1 : (double)self->attempts);
    return stage_running(stage);
}

static void train_from_labels(struct stage *stage, const struct hmm_data *data,
                              const int16_t *labels)
{
    struct hmm_sink *self = stage_state(stage);

    self->model = corpus_model(self->corpus, 0);
    if (self->constant)
        hmm_set_persistence(self->model, 1);
    hmm_train_supervised(self->model, data, labels, self->smoothing);
    corpus_adopt_priors(self->corpus, self->model);
    for (size_t state = 0; state < self->model->states; state++)
        if (self->model->start[state] == 0)
            stage_note(stage, "no row is labelled '%s', so the model will never answer it",
                       self->model->names[state]);
}

static bool train_without_labels(struct stage *stage, const struct hmm_data *data, GError **error)
{
    struct hmm_sink *self = stage_state(stage);
    struct hmm_settings settings = { self->smoothing, (size_t)self->iterations, self->tolerance,
                                     keep_going, stage };

    if (self->from)
        return hmm_baum_welch(self->model, data, &settings, &self->fit, error);
    for (; self->attempt < self->attempts; self->attempt++) {
        OWNED(hmm) model = corpus_model(self->corpus, (size_t)self->states);
        struct hmm_fit fit;

        hmm_guess(model, data, (uint64_t)self->seed, (uint64_t)self->attempt);
        if (!hmm_baum_welch(model, data, &settings, &fit, error))
            return false;
        if (!self->model || fit.log_likelihood > self->fit.log_likelihood) {
            hmm_free(self->model);
            self->model = g_steal_pointer(&model);
            self->fit = fit;
        }
    }
    return true;
}

static void write_model(struct hmm_sink *self, const struct hmm_data *data)
{
    self->model->hop = header_seconds(self->in, "hop");
    self->model->window = header_seconds(self->in, "window");
    self->model->synthetic |= attributes_get(self->in->attributes, "synthetic") != NULL;

    g_autoptr(json_t) json = hmm_to_json(self->model);
    bool iterated = self->fit.iterations > 0;

    json_object_set_new(json, "training",
                        json_pack("{sI sI so* so*}", "rows", (json_int_t)data->rows, "sequences",
                                  (json_int_t)data->sequences, "iterations",
                                  iterated ? json_integer((json_int_t)self->fit.iterations) : NULL,
                                  "log_likelihood",
                                  iterated ? json_real(self->fit.log_likelihood) : NULL));
    json_dumpf(json, self->out, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    fputc('\n', self->out);
}

static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    struct hmm_sink *self = stage_state(stage);
    struct hmm_data data;
    const int16_t *labels;

    if (failure || !corpus_finish(self->corpus, &data, &labels, error))
        return false;
    if (labels)
        train_from_labels(stage, &data, labels);
    else if (!train_without_labels(stage, &data, error))
        return false;
    if (!stage_running(stage))
        return true;
    if (!labels && !self->fit.converged && !stage_given(stage, "iterations"))
        stage_note(stage, "still improving after %zu rounds; --iterations allows more",
                   self->fit.iterations);
    write_model(self, &data);
    return true;
}

static void on_close(struct stage *stage)
{
    struct hmm_sink *self = stage_state(stage);

    corpus_free(self->corpus);
    hmm_free(self->model);
    restarts_clear(&self->restarts);
}

static const struct stage_spec spec = {
    .name = "hmm-sink",
    .summary = "train a hidden Markov model",
    .kind = STAGE_SINK,
    .options = options,
    .state_size = sizeof(struct hmm_sink),
    .on_start = on_start,
    .on_header = on_header,
    .on_segment = on_segment,
    .on_gap = on_gap,
    .on_block = on_block,
    .on_end = on_end,
    .on_close = on_close,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
