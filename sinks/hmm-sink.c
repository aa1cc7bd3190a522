/* Trains a hidden Markov model, from labels or by Baum-Welch. */
#include "sequence/restart.h"
#include "sequence/source.h"
#include "sequence/training.h"

struct hmm_sink {
    const char *path, *from;
    struct corpus_settings choice;
    struct training_settings training;
    struct restarts restarts;

    FILE *out;
    const struct header *in;
    struct corpus *corpus;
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
      FIELD(training.constant),
      .help = "the state never changes within a sequence, so evidence builds up" },
    { .name = "states",
      .type = OPTION_INTEGER,
      FIELD(training.states),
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
      FIELD(training.smoothing),
      .fallback = "1",
      .max = 1e6,
      .help = "add this to every count, so that the unseen stays possible" },
    { .name = "iterations",
      .type = OPTION_INTEGER,
      FIELD(training.iterations),
      .fallback = "200",
      .min = 1,
      .max = 1e6,
      .help = "the most rounds of Baum-Welch" },
    { .name = "tolerance",
      .type = OPTION_REAL,
      FIELD(training.tolerance),
      .fallback = "0.01",
      .max = 1e9,
      .help = "stop when a round changes the log-likelihood by less" },
    { .name = "attempts",
      .type = OPTION_INTEGER,
      FIELD(training.attempts),
      .fallback = "5",
      .min = 1,
      .max = 1000,
      .help = "with --states, keep the best of this many first guesses" },
    { .name = "seed",
      .type = OPTION_INTEGER,
      FIELD(training.seed),
      .fallback = "1",
      .help = "seed of the first guesses" },
    { .type = OPTION_GROUP, .name = "restart", FIELD(restarts.rule), .group = restart_options },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct hmm_sink *self = stage_state(stage);

    if (self->from && (self->training.states || self->choice.columns || self->choice.categorical))
        return fail_usage(error, "--from takes its states and columns from the model");
    if (self->from || self->training.states) {
        if (self->training.constant || stage_given(stage, "label"))
            return fail_usage(error, "--label and --constant are for training from labels, which "
                                     "--states and --from do not use");
        self->choice.label = NULL;
    }
    if (self->from &&
        !(self->choice.model = self->training.start = hmm_load(self->from, NULL, error)))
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
    return (!self->training.start || hmm_adopt_timing(self->training.start, in, error)) &&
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

static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    struct hmm_sink *self = stage_state(stage);
    g_autoptr(json_t) model =
        failure ? NULL : train_on_corpus(self->corpus, self->in, &self->training, stage, error);

    if (model && stage_running(stage)) {
        json_dumpf(model, self->out, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
        fputc('\n', self->out);
    }
    return model != NULL;
}

static void on_close(struct stage *stage)
{
    struct hmm_sink *self = stage_state(stage);

    corpus_free(self->corpus);
    hmm_free(self->training.start);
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
