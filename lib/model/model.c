#include "model/model.h"

static void record_count(GTree *record, const char *name, int64_t value)
{
    g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, value);

    attributes_set(record, name, value ? text : NULL);
}

static GTree *record_settings(const struct learner_settings *settings)
{
    GTree *record = attributes_new();
    enum learner learner = settings->learner;

    attributes_set(record, "learner", learner_names[learner]);
    attributes_set(record, "scale", settings->scale ? "yes" : NULL);
    record_count(record, "seed", settings->seed);
    if (settings->pca)
        attributes_set_real(record, "pca", settings->variance);
    if (learner == LEARNER_SVM || learner == LEARNER_SVM_RBF) {
        attributes_set_real(record, "cost", settings->cost);
    } else if (learner == LEARNER_MLP) {
        record_count(record, "hidden", settings->hidden);
        record_count(record, "epochs", settings->epochs);
    } else if (learner != LEARNER_BAYES && learner != LEARNER_BAYESNET) {
        record_count(record, "trees", learner == LEARNER_TREE ? 0 : settings->trees);
        record_count(record, "max-depth", settings->max_depth);
        record_count(record, "min-leaf", settings->min_leaf);
    }
    return record;
}

struct model *model_new(const struct collection *all, const struct learner_settings *settings,
                        struct classifier *classifier)
{
    struct model *model = g_new0(struct model, 1);

    model->header = header_copy(all->header);
    model->classes = g_strdupv(all->class_names);
    model->class_count = all->data.class_count;
    model->class_rows = g_new0(int64_t, model->class_count);
    for (size_t row = 0; row < all->data.row_count; row++)
        model->class_rows[all->data.classes[row]]++;
    for (size_t group = 0; group < all->data.group_count; group++)
        model->participants += *all->group_names[group] != '\0';
    model->settings = record_settings(settings);
    model->output_attributes = attributes_new();
    model->background = MODEL_NO_BACKGROUND;
    model->threshold = 0.5;
    model->classifier = classifier;
    return model;
}

bool model_set_background(struct model *model, const char *name)
{
    model->background = MODEL_NO_BACKGROUND;
    for (size_t c = 0; c < model->class_count; c++)
        if (g_strcmp0(model->classes[c], name) == 0)
            model->background = c;
    return model->background != MODEL_NO_BACKGROUND;
}

void model_free(struct model *model)
{
    if (!model)
        return;
    header_free(model->header);
    g_strfreev(model->classes);
    g_free(model->class_rows);
    g_clear_pointer(&model->settings, g_tree_unref);
    g_clear_pointer(&model->output_attributes, g_tree_unref);
    classifier_free(model->classifier);
    classifier_free(model->personal);
    g_free(model->hash);
    g_free(model);
}
