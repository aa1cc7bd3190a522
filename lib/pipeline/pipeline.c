#include "pipeline/pipeline.h"

#include <string.h>

static void free_phrase(void *item)
{
    g_strfreev(((struct phrase *)item)->words);
    g_free(item);
}

GPtrArray *phrases_new(void)
{
    return g_ptr_array_new_with_free_func(free_phrase);
}

struct parameter *parameter_new(const char *name)
{
    struct parameter *parameter = g_new0(struct parameter, 1);

    parameter->name = g_strdup(name);
    parameter->values = g_ptr_array_new_with_free_func(g_free);
    return parameter;
}

static void free_parameter(void *item)
{
    struct parameter *parameter = item;

    g_free(parameter->name);
    g_free(parameter->help);
    g_ptr_array_unref(parameter->values);
    g_free(parameter);
}

struct stage_entry *stage_entry_new(const char *name)
{
    struct stage_entry *stage = g_new0(struct stage_entry, 1);

    stage->name = g_strdup(name);
    stage->added_options = g_ptr_array_new_with_free_func(g_free);
    return stage;
}

static void free_stage(void *item)
{
    struct stage_entry *stage = item;

    for (size_t key = 0; key < KEY_COUNT; key++)
        g_clear_pointer(&stage->phrases[key], g_ptr_array_unref);
    g_ptr_array_unref(stage->added_options);
    g_free(stage->name);
    g_free(stage);
}

struct pipeline *pipeline_new(const char *name)
{
    struct pipeline *pipeline = g_new0(struct pipeline, 1);

    pipeline->name = g_strdup(name);
    pipeline->parameters = g_ptr_array_new_with_free_func(free_parameter);
    pipeline->stages = g_ptr_array_new_with_free_func(free_stage);
    return pipeline;
}

void pipeline_free(struct pipeline *pipeline)
{
    g_ptr_array_unref(pipeline->parameters);
    g_ptr_array_unref(pipeline->stages);
    g_free(pipeline->name);
    g_free(pipeline->summary);
    g_free(pipeline);
}

/* Both kinds of item start with their name. */
static void *find_named(const GPtrArray *items, const char *name)
{
    for (guint i = 0; i < items->len; i++)
        if (strcmp(*(char **)items->pdata[i], name) == 0)
            return items->pdata[i];
    return NULL;
}

struct parameter *pipeline_parameter(const struct pipeline *pipeline, const char *name)
{
    return find_named(pipeline->parameters, name);
}

struct stage_entry *pipeline_stage(const struct pipeline *pipeline, const char *name)
{
    return find_named(pipeline->stages, name);
}
