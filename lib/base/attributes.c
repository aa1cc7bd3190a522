#include "base/attributes.h"

#include <math.h>
#include <string.h>

#include "base/order.h"
#include "text/number.h"

GTree *attributes_new(void)
{
    return g_tree_new_full(order_text_keys, NULL, g_free, g_free);
}

GTree *attributes_copy(GTree *attributes)
{
    GTree *copy = attributes_new();

    for (GTreeNode *node = g_tree_node_first(attributes); node; node = g_tree_node_next(node))
        attributes_set(copy, g_tree_node_key(node), g_tree_node_value(node));
    return copy;
}

void attributes_set(GTree *attributes, const char *name, const char *value)
{
    if (value)
        g_tree_replace(attributes, g_strdup(name), g_strdup(value));
    else
        g_tree_remove(attributes, name);
}

void attributes_set_real(GTree *attributes, const char *name, double value)
{
    char text[NUMBER_TEXT_SIZE];

    number_format_double(text, value);
    attributes_set(attributes, name, text);
}

const char *attributes_get(GTree *attributes, const char *name)
{
    return g_tree_lookup(attributes, name);
}

double attributes_get_real(GTree *attributes, const char *name)
{
    const char *text = attributes_get(attributes, name);
    double value;

    return text && number_parse(text, strlen(text), '.', &value) ? value : NAN;
}

static const char *first_unmatched(GTree *a, GTree *b)
{
    for (GTreeNode *node = g_tree_node_first(a); node; node = g_tree_node_next(node))
        if (g_strcmp0(g_tree_node_value(node), attributes_get(b, g_tree_node_key(node))) != 0)
            return g_tree_node_key(node);
    return NULL;
}

const char *attributes_difference(GTree *a, GTree *b)
{
    const char *name = first_unmatched(a, b);

    return name ? name : first_unmatched(b, a);
}
