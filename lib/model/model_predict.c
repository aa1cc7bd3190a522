#include "model/model.h"

/* Among kinds, the general model's say beside the personal forest's. It decides where that one
 * sees none of them. */
static const float GENERAL_WEIGHT = 0.1F;

/* Deals out again what the background leaves. */
static void share_kinds(const struct model *model, float *general, const float *personal)
{
    float before = 0, after = 0;

    for (size_t c = 0; c < model->class_count; c++)
        if (c != model->background) {
            before += general[c];
            general[c] = personal[c] + GENERAL_WEIGHT * general[c];
            after += general[c];
        }
    for (size_t c = 0; after > 0 && c < model->class_count; c++)
        if (c != model->background)
            general[c] = MIN(1, general[c] * before / after);
}

bool model_predict(const struct model *model, const struct dataset *data, float *probabilities)
{
    size_t classes = model->class_count;

    if (!classifier_predict(model->classifier, data, dataset_all(data), probabilities))
        return false;
    if (!model->personal)
        return true;

    g_autofree float *personal = g_try_new(float, data->row_count *classes);

    if (!personal || !classifier_predict(model->personal, data, dataset_all(data), personal))
        return false;
    for (size_t row = 0; row < data->row_count; row++)
        share_kinds(model, probabilities + row * classes, personal + row * classes);
    return true;
}

size_t model_decide(const struct model *model, const float *probabilities)
{
    size_t best = model->background;

    if (best == MODEL_NO_BACKGROUND)
        return likeliest_class(probabilities, model->class_count);
    if (1 - probabilities[best] <= model->threshold)
        return best;
    for (size_t c = 0; c < model->class_count; c++)
        if (c != model->background &&
            (best == model->background || probabilities[c] > probabilities[best]))
            best = c;
    return best;
}
