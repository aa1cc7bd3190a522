#include "model/model.h"

enum { MOST_SHOWN = 10 };

/* A model may come from anyone, and its texts must not drive the terminal. */
static void G_GNUC_PRINTF(3, 4) add_line(GString *text, const char *title, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);

    g_autofree char *value = g_strdup_vprintf(format, arguments);

    va_end(arguments);
    g_string_append_printf(text, "%-13s", title);
    for (const char *at = g_strchomp(value); *at; at = g_utf8_next_char(at))
        g_string_append_unichar(text,
                                g_unichar_iscntrl(g_utf8_get_char(at)) ? '?' : g_utf8_get_char(at));
    g_string_append_c(text, '\n');
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static void add_attributes(GString *text, const char *title, GTree *attributes)
{
    for (GTreeNode *node = g_tree_node_first(attributes); node; node = g_tree_node_next(node)) {
        add_line(text, title, "%s: %s", (char *)g_tree_node_key(node),
                 (char *)g_tree_node_value(node));
        title = "";
    }
}

char *describe_class_rows(char *const *classes, const int64_t *rows)
{
    g_autoptr(GString) list = g_string_new(NULL);
    int64_t total = 0;

    for (size_t c = 0; classes[c]; c++) {
        g_string_append_printf(list, "%s%s %" G_GINT64_FORMAT, c ? ", " : "", classes[c], rows[c]);
        total += rows[c];
    }
    return g_strdup_printf("%" G_GINT64_FORMAT " rows (%s)", total, list->str);
}

char *model_describe_rows(const struct model *model)
{
    g_autofree char *rows = describe_class_rows(model->classes, model->class_rows);
    GString *text = g_string_new(rows);

    if (model->participants > 0)
        g_string_append_printf(text, " of %" G_GINT64_FORMAT " participant%s", model->participants,
                               model->participants == 1 ? "" : "s");
    return g_string_free(text, FALSE);
}

static void add_columns(GString *text, const struct model *model)
{
    const float *importances = classifier_importances(model->classifier);

    add_line(text, "columns", "%zu%s", model->header->count,
             importances ? ", with their importance" : "");
    for (size_t i = 0; i < model->header->count; i++) {
        const struct column *column = &model->header->columns[i];
        g_autoptr(GString) line = g_string_new(NULL);
        double importance = 0;

        for (size_t element = 0; importances && element < column->width; element++)
            importance += *importances++;
        if (importances)
            g_string_printf(line, "%.3f  ", importance);
        g_string_append(line, column->name);
        if (column->unit)
            g_string_append_printf(line, " (%s)", column->unit);
        for (size_t k = 0; column->names && column->names[k] && k <= MOST_SHOWN; k++)
            g_string_append_printf(line, "%s%s", k ? ", " : ": ",
                                   k < MOST_SHOWN ? column->names[k] : "...");
        add_line(text, "", "%s", line->str);
    }
}

char *model_describe(const struct model *model)
{
    GString *text = g_string_new(NULL);
    g_autofree char *rows = model_describe_rows(model);

    add_attributes(text, "settings", model->settings);
    add_line(text, "trained on", "%s", rows);
    if (model->background != MODEL_NO_BACKGROUND)
        add_line(text, "background", "%s, unless the other classes have over %g together",
                 model->classes[model->background], model->threshold);
    add_attributes(text, "stream", model->header->attributes);
    for (guint i = 0; i < model->header->provenance->len; i++) {
        GTree *step = model->header->provenance->pdata[i];

        add_line(text, i ? "" : "made by", "%s %s", or_empty(attributes_get(step, "stage")),
                 or_empty(attributes_get(step, "options")));
    }
    add_attributes(text, "passes on", model->output_attributes);
    add_line(text, "sha256", "%s", or_empty(model->hash));
    add_columns(text, model);
    return g_string_free(text, FALSE);
}
