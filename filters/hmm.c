/* Each row's hidden state, in the light of the rows around it. */
#include <math.h>

#include "sequence/decoding.h"
#include "sequence/source.h"

struct hmm_filter {
    const char *path;
    int64_t lag, lag_rows;
    struct decoding_settings settings;
    struct decoding *decoding;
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
      FIELD(settings.method),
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
      FIELD(settings.weight),
      .fallback = "1",
      .min = 0.001,
      .max = 1000,
      .help = "multiply the weight of each row's evidence; less smooths more" },
    { .name = "memory",
      .type = OPTION_REAL,
      FIELD(settings.memory),
      .max = 1,
      .help = "keep this share of the transitions' effect, instead of the model's" },
    { .name = "background",
      .type = OPTION_TEXT,
      FIELD(settings.background),
      .value = "STATE",
      .help =
          "answer this state, such as none, only where it is as likely as all others together" },
    { .type = OPTION_GROUP, .name = "restart", FIELD(settings.restart), .group = restart_options },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct hmm_filter *self = stage_state(stage);
    g_autofree char *hash = NULL;

    if (stage_given(stage, "lag") && stage_given(stage, "lag-rows"))
        return fail_usage(error, "give --lag or --lag-rows, not both");
    if (self->settings.background && self->settings.method == HMM_VITERBI)
        return fail_usage(error, "--background needs the probabilities of --decode posterior");
    if (stage_given(stage, "lag"))
        self->settings.lag = hmm_lag_of_time(self->lag);
    if (stage_given(stage, "lag-rows"))
        self->settings.lag = (struct hmm_lag){ HMM_LAG_ROWS, self->lag_rows };
    if (!stage_given(stage, "memory"))
        self->settings.memory = NAN;
    if (self->path && !(self->settings.model = hmm_load(self->path, &hash, error)))
        return false;
    if (hash)
        stage_record(stage, "model", hash);
    return true;
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    struct hmm_filter *self = stage_state(stage);

    self->decoding = decoding_new(stage, &self->settings, in, out, error);
    return self->decoding != NULL;
}

static struct decoding *decoding_of(struct stage *stage)
{
    return ((struct hmm_filter *)stage_state(stage))->decoding;
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    return decoding_block(decoding_of(stage), in, error);
}

static bool on_segment(struct stage *stage, const struct segment *segment, GError **error)
{
    return decoding_segment(decoding_of(stage), segment, error);
}

static bool on_gap(struct stage *stage, const struct gap *gap, GError **error)
{
    decoding_gap(decoding_of(stage), gap);
    return true;
}

static bool on_tick(struct stage *stage, int64_t time, GError **error)
{
    decoding_tick(decoding_of(stage), time);
    return true;
}

static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    decoding_end(decoding_of(stage));
    return true;
}

static void on_close(struct stage *stage)
{
    struct hmm_filter *self = stage_state(stage);

    decoding_free(self->decoding);
    hmm_free(self->settings.model);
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
