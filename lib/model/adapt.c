#include "model/adapt.h"

#include "learn/refit.h"

/* What a leaf's own shares count for, in windows that do not overlap. */
static const double LEAF_WEIGHT = 0.3;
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

bool model_adapt(struct model *model, const struct collection *own, int64_t seed,
                 const struct fit_watcher *watcher, GError **error)
{
    const struct dataset *data = &own->data;
    const char *synthetic = attributes_get(own->header->attributes, "synthetic");
    struct learner_settings forest = { LEARNER_FOREST, seed, .trees = PERSONAL_TREES };
    int64_t rows[DATASET_MAX_CLASSES] = { 0 };

    for (size_t row = 0; row < data->row_count; row++) {
        size_t class = data->classes[row];

        if (class >= model->class_count || model->class_rows[class] == 0)
            return refuse_class(model, own->class_names[class], error);
        rows[class]++;
    }
    if (!classifier_refit_leaves(model->classifier, data,
                                 (float)(LEAF_WEIGHT * rows_per_window(own->header))))
        return fail(error, "there is not enough memory to adapt the model");
    if (model->background == NO_BACKGROUND)
        model_set_background(model, "none");
    if (model->background != NO_BACKGROUND && rows[model->background] < (int64_t)data->row_count) {
        model->personal = learner_fit(data, dataset_all(data), &forest, watcher, error);
        if (!model->personal)
            return false;
    }

    g_autofree char *description = describe_class_rows(model->classes, rows);

    attributes_set(model->settings, ADAPTED_SETTING, description);
    if (synthetic)
        attributes_set(model->header->attributes, "synthetic", synthetic);
    return true;
}
