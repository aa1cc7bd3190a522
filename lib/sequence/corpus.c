#include "sequence/corpus.h"

#include <math.h>
#include <string.h>

#include "sequence/observer.h"
#include "sequence/source.h"

struct corpus {
    const struct header *in;
    struct hmm *outline; /* names the columns that the corpus chose */
    size_t width;
    struct observer *observer;
    size_t label;
    struct vocabulary *states; /* NULL without labels */
    char **state_names;
    GArray *observations, *labels, *starts;
    size_t rows;
    double handed_priors[HMM_MAX_STATES]; /* summed over `handed` segments */
    size_t handed;
};

static char **default_columns(const struct header *in)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    for (size_t i = 0; i < in->count; i++)
        if (in->columns[i].role != ROLE_CARRIED)
            g_strv_builder_add(names, in->columns[i].name);
    return g_strv_builder_end(names);
}

static char **split_names(const char *list)
{
    char **names = g_strsplit(list ? list : "", ",", -1);

    for (char **name = names; *name; name++)
        g_strstrip(*name);
    return names;
}

static bool choose_columns(struct hmm *outline, const struct header *in,
                           const struct corpus_settings *settings, GError **error)
{
    g_auto(GStrv) names = settings->columns ? split_names(settings->columns) : default_columns(in);
    g_auto(GStrv) categorical = split_names(settings->categorical);
    char *no_values[] = { NULL };

    for (char **name = categorical; *name; name++)
        if (!g_strv_contains((const char *const *)names, *name))
            return fail_usage(error, "--categorical names '%s', which is not observed", *name);
    for (char **name = names; *name; name++) {
        size_t index = header_find(in, *name);

        if (index == NO_COLUMN)
            return fail(error, "the %s stream has no column '%s'", in->schema, *name);

        const struct column *column = &in->columns[index];

        if (column->type == COLUMN_TEXT || g_strv_contains((const char *const *)categorical, *name))
            hmm_add_emission(outline, HMM_CATEGORICAL, *name, NULL,
                             column->names ? column->names : no_values);
        else
            hmm_add_emission(outline, HMM_GAUSSIAN, *name, column->unit, NULL);
    }
    return *names || fail(error, "the %s stream has no features; use --columns", in->schema);
}

static bool make_outline(struct corpus *corpus, const struct header *in,
                         const struct corpus_settings *settings, GError **error)
{
    char *const *classes = settings->columns ? NULL : classes_of(in);

    if (!classes || !*classes) {
        corpus->outline = hmm_new((char *[]){ "any", NULL });
        return choose_columns(corpus->outline, in, settings, error);
    }
    if (!settings->label)
        return fail_usage(error, "a classifier's classes are the states, so --states does not "
                                 "apply; train from labels, or use --from");
    if (g_strv_length((char **)classes) > HMM_MAX_STATES)
        return fail(error, "there are over %d classes", HMM_MAX_STATES);
    corpus->outline = hmm_new(classes);
    hmm_add_classifier(corpus->outline, corpus->outline->start);
    return true;
}

struct corpus *corpus_new(const struct header *in, const struct corpus_settings *settings,
                          GError **error)
{
    OWNED(corpus) corpus = g_new0(struct corpus, 1);

    corpus->in = in;
    corpus->observations = g_array_new(FALSE, FALSE, sizeof(double));
    corpus->labels = g_array_new(FALSE, FALSE, sizeof(int16_t));
    corpus->starts = g_array_new(FALSE, FALSE, sizeof(size_t));
    if (!settings->model && !make_outline(corpus, in, settings, error))
        return NULL;

    const struct hmm *model = settings->model ? settings->model : corpus->outline;

    corpus->width = model->emission_count;
    if (!(corpus->observer = observer_new(model, in, !settings->model, error)))
        return NULL;
    if (!settings->label)
        return g_steal_pointer(&corpus);
    if ((corpus->label = header_find(in, settings->label)) == NO_COLUMN) {
        error_set(error, ERROR_DATA,
                  "the %s stream has no column '%s'; put label before it, or "
                  "use --states to train without labels",
                  in->schema, settings->label);
        return NULL;
    }
    corpus->states = vocabulary_new(hmm_reads_classifier(model) ? model->names
                                                                : in->columns[corpus->label].names);
    return g_steal_pointer(&corpus);
}

void corpus_free(struct corpus *corpus)
{
    if (!corpus)
        return;
    observer_free(corpus->observer);
    hmm_free(corpus->outline);
    vocabulary_free(corpus->states);
    g_strfreev(corpus->state_names);
    g_array_unref(corpus->observations);
    g_array_unref(corpus->labels);
    g_array_unref(corpus->starts);
    g_free(corpus);
}

void corpus_segment(struct corpus *corpus, const struct segment *segment)
{
    OWNED(hmm) handed = hmm_of_classifier(corpus->in, segment, NULL);

    for (size_t state = 0; handed && state < handed->states; state++)
        corpus->handed_priors[state] += handed->emissions[state].prior;
    corpus->handed += handed != NULL;
}

void corpus_begin_sequence(struct corpus *corpus, size_t row)
{
    row += corpus->rows;
    g_array_append_val(corpus->starts, row);
}

static bool add_labels(struct corpus *corpus, const struct block *block, GError **error)
{
    char buffer[NUMBER_TEXT_SIZE];

    for (size_t row = 0; row < block->rows; row++) {
        const char *text = cell_text(block, corpus->label, row, buffer);
        uint32_t state = vocabulary_add(corpus->states, text);
        int16_t label = (int16_t)(text ? (int32_t)state : HMM_UNLABELLED);

        if (vocabulary_size(corpus->states) > HMM_MAX_STATES)
            return fail(error, "there are over %d different labels", HMM_MAX_STATES);
        if (text && hmm_reads_classifier(corpus->outline) && state >= corpus->outline->states)
            return fail(error, "the label '%s' is none of the classifier's classes", text);
        g_array_append_val(corpus->labels, label);
    }
    return true;
}

bool corpus_add(struct corpus *corpus, const struct block *block, GError **error)
{
    if ((corpus->rows + block->rows) * corpus->width > CORPUS_MAX_CELLS)
        return fail(error, "rows times columns are over the limit of %zu; train on fewer",
                    CORPUS_MAX_CELLS);

    const double *observations = observer_read(corpus->observer, block, error);

    if (!observations || (corpus->states && !add_labels(corpus, block, error)))
        return false;
    g_array_append_vals(corpus->observations, observations, (guint)(block->rows * corpus->width));
    corpus->rows += block->rows;
    return true;
}

/* Values and states are put in order, so that the model does not depend on which came first. */
static bool sort_values(struct corpus *corpus, size_t emission, GError **error)
{
    const struct vocabulary *values = observer_values(corpus->observer, emission);
    struct hmm_emission *outline = &corpus->outline->emissions[emission];
    g_autofree uint32_t *places = NULL;

    if (!values)
        return true;
    g_strfreev(outline->values);
    outline->values = vocabulary_sorted(values, &places);
    for (size_t row = 0; row < corpus->rows; row++) {
        double *cell = &g_array_index(corpus->observations, double, row * corpus->width + emission);

        *cell = isnan(*cell) ? *cell : places[(size_t)*cell];
    }
    return *outline->values ||
           fail(error, "column '%s' is empty; leave it out with --columns", outline->column);
}

static bool sort_states(struct corpus *corpus, GError **error)
{
    g_autofree uint32_t *places = NULL;
    int16_t *labels = (int16_t *)(void *)corpus->labels->data, first = HMM_UNLABELLED;
    bool varied = false;

    corpus->state_names = vocabulary_sorted(corpus->states, &places);
    for (size_t row = 0; row < corpus->rows; row++) {
        if (labels[row] == HMM_UNLABELLED)
            continue;
        labels[row] = (int16_t)places[labels[row]];
        first = (int16_t)(first == HMM_UNLABELLED ? labels[row] : first);
        varied |= labels[row] != first;
    }
    if (first == HMM_UNLABELLED)
        return fail(error, "no row has a label; use --states to train without labels");
    return varied || fail(error, "every label is '%s'; training needs two states or more",
                          corpus->state_names[first]);
}

bool corpus_finish(struct corpus *corpus, struct hmm_data *data, const int16_t **labels,
                   GError **error)
{
    if (corpus->rows == 0)
        return fail(error, "the stream has no rows to train on");
    for (size_t i = 0; corpus->outline && i < corpus->width; i++)
        if (!sort_values(corpus, i, error))
            return false;
    *data = (struct hmm_data){ .observations = (double *)(void *)corpus->observations->data,
                               .rows = corpus->rows,
                               .starts = (size_t *)(void *)corpus->starts->data,
                               .sequences = corpus->starts->len };
    *labels = corpus->states ? (int16_t *)(void *)corpus->labels->data : NULL;
    return !corpus->states || sort_states(corpus, error);
}

struct hmm *corpus_model(const struct corpus *corpus, size_t states)
{
    g_auto(GStrv) numbered = g_new0(char *, states + 1);

    for (size_t i = 0; i < states; i++)
        numbered[i] = g_strdup_printf("s%zu", i + 1);

    struct hmm *model = hmm_new(corpus->state_names ? corpus->state_names : numbered);

    for (size_t i = 0; i < corpus->width; i++) {
        const struct hmm_emission *like = &corpus->outline->emissions[i];

        hmm_add_emission(model, like->kind, like->column, like->unit, like->values)->state =
            like->state;
    }
    return model;
}

void corpus_adopt_priors(const struct corpus *corpus, struct hmm *model)
{
    for (size_t i = 0; corpus->handed && hmm_reads_classifier(model) && i < model->states; i++)
        model->emissions[i].prior = corpus->handed_priors[i] / (double)corpus->handed;
}
