#include "model/binding.h"

/* A table of features has no such attributes, and is taken at its word. */
static bool differ(const char *wanted, const char *got)
{
    return wanted && got && strcmp(wanted, got) != 0;
}

static bool check_attributes(GTree *trained, GTree *in, GError **error)
{
    const char *gravity = attributes_get(trained, "gravity");
    const char *window = attributes_get(trained, "window"), *rate = attributes_get(trained, "rate");
    const char *in_window = attributes_get(in, "window"), *in_rate = attributes_get(in, "rate");

    if (differ(gravity, attributes_get(in, "gravity")))
        return strcmp(gravity, "included") == 0
                   ? fail(error, "the model needs acceleration with gravity, and this data is "
                                 "gravity-free; export the raw acceleration, or train a model on "
                                 "gravity-free data")
                   : fail(error, "the model was trained on gravity-free data, and this data "
                                 "includes gravity; train a model on data like it");
    if (window && rate && differ(rate, in_rate))
        return fail(error, "the model needs %s Hz, not %s Hz; put window %ss --rate %s before it",
                    rate, in_rate, window, rate);
    if (differ(window, in_window))
        return fail(error, "the model needs windows of %s s, not %s s; put window %ss before it",
                    window, in_window, window);
    return true;
}

/* Another set of features will do if it holds the model's, so the set matters only here. */
static bool refuse_missing(const struct header *trained, const struct header *in, const char *name,
                           GError **error)
{
    const char *set = attributes_get(trained->attributes, "features");
    const char *in_set = attributes_get(in->attributes, "features");

    if (differ(set, in_set))
        return fail(error, "the model needs the feature set %s, not %s; use wvfeat --set %s", set,
                    in_set, set);
    return fail(error, "the model needs the column '%s', which the stream lacks; --info lists all",
                name);
}

static bool check_column(const struct column *wanted, const struct column *got, GError **error)
{
    if (memcmp(wanted->shape, got->shape, sizeof got->shape) != 0 ||
        (got->shape[0] && wanted->names && got->names &&
         !g_strv_equal((const char *const *)wanted->names, (const char *const *)got->names)))
        return fail(error, "column '%s' has another shape than in training", got->name);
    if (got->type == COLUMN_TEXT && wanted->type != COLUMN_TEXT)
        return fail(error, "column '%s' holds text, but held numbers in training", got->name);
    if (differ(wanted->unit, got->unit))
        return fail(error, "column '%s' is in %s, but the model needs %s", got->name, got->unit,
                    wanted->unit);
    return true;
}

GArray *bind_features(const struct header *trained, const struct header *in, GError **error)
{
    g_autoptr(GArray) features = features_new();

    if (!check_attributes(trained->attributes, in->attributes, error))
        return NULL;
    for (size_t i = 0; i < trained->count; i++) {
        const struct column *wanted = &trained->columns[i];
        size_t column = header_find(in, wanted->name);

        if (column == NO_COLUMN ? !refuse_missing(trained, in, wanted->name, error)
                                : !check_column(wanted, &in->columns[column], error))
            return NULL;
        features_add(features, column, wanted, false);
    }
    return g_steal_pointer(&features);
}
