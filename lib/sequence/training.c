#include "sequence/training.h"

#include "sequence/source.h"

struct training {
    const struct training_settings *settings;
    struct corpus *corpus;
    struct stage *stage;
    struct hmm_data data;
    struct hmm_fit fit; /* of the best attempt */
    int64_t attempt;
};

static struct hmm *count_labels(const struct training *self, const int16_t *labels)
{
    struct hmm *model = corpus_model(self->corpus, 0);

    if (self->settings->constant)
        hmm_set_persistence(model, 1);
    hmm_train_supervised(model, &self->data, labels, self->settings->smoothing);
    corpus_adopt_priors(self->corpus, model);
    for (size_t state = 0; state < model->states; state++)
        if (model->start[state] == 0)
            stage_note(self->stage, "no row is labelled '%s', so the model will never answer it",
                       model->names[state]);
    return model;
}

static bool keep_going(void *context, size_t iteration)
{
    const struct training *self = context;
    const struct training_settings *settings = self->settings;

    stage_progress(self->stage, "training",
                   (double)self->attempt + (double)iteration / (double)settings->iterations,
                   settings->start ? 1 : (double)settings->attempts);
    return stage_running(self->stage);
}

static bool improve(struct training *self, struct hmm *model, struct hmm_fit *fit, GError **error)
{
    struct hmm_settings settings = { self->settings->smoothing, (size_t)self->settings->iterations,
                                     self->settings->tolerance, keep_going, self };

    return hmm_baum_welch(model, &self->data, &settings, fit, error);
}

static struct hmm *find_states(struct training *self, GError **error)
{
    OWNED(hmm) best = NULL;

    for (; self->attempt < self->settings->attempts; self->attempt++) {
        OWNED(hmm) model = corpus_model(self->corpus, (size_t)self->settings->states);
        struct hmm_fit fit;

        hmm_guess(model, &self->data, (uint64_t)self->settings->seed, (uint64_t)self->attempt);
        if (!improve(self, model, &fit, error))
            return NULL;
        if (!best || fit.log_likelihood > self->fit.log_likelihood) {
            hmm_free(best);
            best = g_steal_pointer(&model);
            self->fit = fit;
        }
    }
    return g_steal_pointer(&best);
}

static json_t *describe(const struct training *self, struct hmm *model, const struct header *in)
{
    model->hop = header_seconds(in, "hop");
    model->window = header_seconds(in, "window");
    model->synthetic |= attributes_get(in->attributes, "synthetic") != NULL;

    json_t *json = hmm_to_json(model);
    bool iterated = self->fit.iterations > 0;

    json_object_set_new(json, "training",
                        json_pack("{sI sI so* so*}", "rows", (json_int_t)self->data.rows,
                                  "sequences", (json_int_t)self->data.sequences, "iterations",
                                  iterated ? json_integer((json_int_t)self->fit.iterations) : NULL,
                                  "log_likelihood",
                                  iterated ? json_real(self->fit.log_likelihood) : NULL));
    return json;
}

json_t *train_on_corpus(struct corpus *corpus, const struct header *in,
                        const struct training_settings *settings, struct stage *stage,
                        GError **error)
{
    struct training self = { .settings = settings, .corpus = corpus, .stage = stage };
    OWNED(hmm) made = NULL;
    const int16_t *labels;

    if (!corpus_finish(corpus, &self.data, &labels, error))
        return NULL;
    if (!settings->start)
        made = labels ? count_labels(&self, labels) : find_states(&self, error);
    if (settings->start ? !improve(&self, settings->start, &self.fit, error) : !made)
        return NULL;
    if (!labels && !self.fit.converged && stage_running(stage) && !stage_given(stage, "iterations"))
        stage_note(stage, "still improving after %zu rounds; --iterations allows more",
                   self.fit.iterations);
    return describe(&self, made ? made : settings->start, in);
}
