#include "model/adapt.h"

#include "learn/refit.h"
#include "sequence/handover.h"
#include "sequence/source.h"

/* What a leaf's own shares count for, in windows that do not overlap. */
static const double LEAF_WEIGHT = 0.3;

/* What the general model's shares of the kinds count for, in rows. */
static const double SHARES_WEIGHT = 5;

enum { PERSONAL_TREES = 60 };

bool model_check_adaptable(const struct model *model, GError **error)
{
    if (attributes_get(model->settings, ADAPTED_SETTING))
        return fail(error, "is adapted already; adapt the model that it came from, to all of the "
                           "labelled recordings at once");
    return classifier_has_leaves(model->classifier) ||
           fail(error, "is not made of trees, so it cannot be adapted; train one with "
                       "train-sink --learner forest");
}

static bool refuse_class(const struct model *model, const char *name, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    g_autofree char *excerpt = error_excerpt(name, strlen(name));

    for (size_t c = 0; c < model->class_count; c++) {
        g_autofree char *class = error_excerpt(model->classes[c], strlen(model->classes[c]));

        if (model->class_rows[c] > 0)
            g_string_append_printf(known, "%s%s", known->len ? ", " : "", class);
    }
    return fail(error,
                "the model never learned the class '%s'; label with its classes (%s), or train a "
                "model of your own with train-sink",
                excerpt, known->str);
}

/* Overlapping windows repeat their evidence. */
static double rows_per_window(const struct header *header)
{
    return fmax(1, attributes_get_real(header->attributes, "window") /
                       attributes_get_real(header->attributes, "hop"));
}

/* Other people's kinds say little of this person's. One that was rare and lasting among them
 * would count as strong evidence of any. */
static void adapt_decoder(struct model *model, struct hmm *decoder, const int64_t *rows)
{
    double shares[DATASET_MAX_CLASSES] = { 0 };

    for (size_t c = 0; c < model->class_count; c++)
        shares[c] = c == model->background ? 0 : (double)model->class_rows[c];
    hmm_normalize(shares, model->class_count);
    for (size_t c = 0; c < model->class_count; c++)
        shares[c] = c == model->background ? 0 : (double)rows[c] + SHARES_WEIGHT * shares[c];
    hmm_normalize(shares, model->class_count);
    hmm_pool_states(decoder, model->background, shares);

    g_autofree char *text = hmm_handed_text(decoder);

    attributes_set(model->output_attributes, HMM_ATTRIBUTE, text);
}

static bool read_decoder(const struct model *model, struct hmm **decoder, GError **error)
{
    const char *text = attributes_get(model->output_attributes, HMM_ATTRIBUTE);

    *decoder = text ? hmm_parse(text, strlen(text), NULL) : NULL;
    return !text ||
           (*decoder && g_strv_equal((const char *const *)(*decoder)->names,
                                     (const char *const *)model->classes)) ||
           fail(error, "the model's decoder does not fit its classes; train it again");
}

bool model_adapt(struct model *model, const struct collection *own, int64_t seed,
                 const struct fit_watcher *watcher, GError **error)
{
    const struct dataset *data = &own->data;
    const char *synthetic = attributes_get(own->header->attributes, "synthetic");
    int64_t rows[DATASET_MAX_CLASSES] = { 0 };
    OWNED(hmm) decoder = NULL;

    if (!read_decoder(model, &decoder, error))
        return false;
    for (size_t row = 0; row < data->row_count; row++) {
        size_t class = data->classes[row];

        if (class >= model->class_count || model->class_rows[class] == 0)
            return refuse_class(model, own->class_names[class], error);
        rows[class]++;
    }
    if (!classifier_refit_leaves(model->classifier, data,
                                 (float)(LEAF_WEIGHT * rows_per_window(own->header))))
        return fail(error, "there is not enough memory to adapt the model");
    if (model->background == MODEL_NO_BACKGROUND)
        model_set_background(model, decoder && decoder->background < decoder->states
                                        ? decoder->names[decoder->background]
                                        : "none");
    if (model->background != MODEL_NO_BACKGROUND &&
        rows[model->background] < (int64_t)data->row_count) {
        struct learner_settings forest = { LEARNER_FOREST, seed, .trees = PERSONAL_TREES };

        model->personal = learner_fit(data, dataset_all(data), &forest, watcher, error);
        if (!model->personal)
            return false;
        if (decoder)
            adapt_decoder(model, decoder, rows);
    }

    g_autofree char *description = describe_class_rows(model->classes, rows);

    attributes_set(model->settings, ADAPTED_SETTING, description);
    if (synthetic)
        attributes_set(model->header->attributes, "synthetic", synthetic);
    return true;
}
