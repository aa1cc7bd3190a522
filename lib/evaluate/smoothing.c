#include "evaluate/smoothing.h"

#include <string.h>

#include "evaluate/scores.h"
#include "sequence/handover.h"
#include "sequence/source.h"
#include "text/duration.h"

_Static_assert(NO_BACKGROUND == HMM_NO_STATE, "a class is a state");

const double memory_choices[MEMORY_CHOICE_COUNT] = { 0, 0.3, 0.6, 1 };

#define FIELD(name) offsetof(struct smoothing, name)

const struct option_spec smoothing_options[] = {
    { .name = "smooth",
      .type = OPTION_TEXT,
      .offset = FIELD(asked),
      .value = "auto|MEMORY",
      .help = "have hmm decode the answers with this memory, from 0 to 1, or with the one that "
              "does best within the training rows" },
    { .name = "background",
      .type = OPTION_TEXT,
      .offset = FIELD(background),
      .fallback = "none",
      .value = "CLASS",
      .help = "the class that stands against all the others, in smoothing and in any F1" },
    { 0 },
};

const struct option_spec lagged_smoothing_options[] = {
    { .type = OPTION_GROUP, .group = smoothing_options },
    { .name = "lag",
      .type = OPTION_DURATION,
      .offset = FIELD(lag_time),
      .max = 3600,
      .help = "smooth as in live use, deciding each row this long after it" },
    { 0 },
};

bool smoothing_check(struct smoothing *smoothing, const struct stage *stage, GError **error)
{
    const char *asked = smoothing->asked;

    smoothing->memory = HMM_CLASSIFIER_MEMORY;
    smoothing->automatic = g_strcmp0(asked, "auto") == 0;
    if (stage_given(stage, "lag"))
        smoothing->lag = hmm_lag_of_time(smoothing->lag_time);
    if (!asked)
        return !stage_given(stage, "lag") || fail_usage(error, "--lag needs --smooth");
    return smoothing->automatic ||
           (number_parse(asked, strlen(asked), '.', &smoothing->memory) && smoothing->memory >= 0 &&
            smoothing->memory <= 1) ||
           fail_usage(error, "--smooth takes auto, or a memory from 0 to 1, not '%s'", asked);
}

bool smoothing_check_background(const struct smoothing *smoothing, const struct stage *stage,
                                char *const *classes, GError **error)
{
    return !stage_given(stage, "background") || !*smoothing->background ||
           hmm_find_name(classes, smoothing->background) != HMM_NO_STATE ||
           fail(error, "--background names '%s', but there is no such class",
                smoothing->background);
}

bool smoothing_suits(const struct header *in)
{
    return header_seconds(in, "hop") > 0;
}

size_t smoothing_background(const struct smoothing *smoothing, const struct collection *all)
{
    return hmm_find_name(all->class_names, smoothing->background);
}

char *smoothing_describe(const struct smoothing *smoothing)
{
    GString *text = g_string_new("smoothed with the memory that each training fold chose");
    g_autofree char *lag = duration_describe(smoothing->lag_time);

    if (!smoothing->automatic)
        g_string_printf(text, "smoothed with memory %g", smoothing->memory);
    if (smoothing->lag.kind != HMM_LAG_NONE)
        g_string_append_printf(text, " and a lag of %s", lag);
    return g_string_free(text, FALSE);
}

/* Where the next answer goes. */
struct cursor {
    const struct hmm *model;
    float *probabilities;
    uint32_t *predicted;
};

static void store(void *context, struct hmm_answers answers, size_t count)
{
    struct cursor *at = context;

    for (size_t i = 0; i < count; i++) {
        const double *posterior = answers.posteriors + i * hmm_stride(at->model);

        *at->predicted++ =
            (uint32_t)hmm_choose(posterior, at->model->states, at->model->background);
        for (size_t state = 0; state < at->model->states; state++)
            *at->probabilities++ = (float)posterior[state];
    }
}

bool smoothing_decode(const char *handed, struct hmm_lag lag, const struct collection *all,
                      struct subset rows, float *probabilities, uint32_t *predicted, GError **error)
{
    OWNED(hmm) model = hmm_parse(handed, strlen(handed), error);

    if (!model)
        return false;
    hmm_apply_memory(model);

    struct cursor cursor = { model, probabilities, predicted };
    OWNED(hmm_feed) feed = hmm_feed_new(model, HMM_POSTERIOR, lag, store, &cursor);
    double observation[HMM_MAX_STATES];

    for (size_t i = 0; i < rows.count; i++) {
        size_t row = subset_row(rows, i);
        bool answered = dataset_has_values(&all->data, row);

        for (size_t state = 0; state < model->states; state++)
            observation[state] = answered ? probabilities[i * model->states + state] : NAN;
        if (!rows_go_on(all, rows, i))
            hmm_feed_restart(feed);
        if (!hmm_feed_add(feed, observation, all->times + row, 1, error))
            return false;
    }
    hmm_feed_flush(feed);
    return true;
}
