#include "pipeline/catalogue.h"

#include <string.h>

#include "base/resource.h"

GTree *catalogue_stages(GError **error)
{
    g_autofree char *path = resource_path("stages.txt");
    g_autofree char *text = NULL;

    if (!g_file_get_contents(path, &text, NULL, NULL)) {
        fail(error, "cannot read %s; install ethoduct again", path);
        return NULL;
    }

    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GTree *stages = attributes_new();

    for (char **line = lines; *line; line++) {
        g_auto(GStrv) parts = g_strsplit(*line, " - ", 2);

        if (g_strv_length(parts) == 2)
            attributes_set(stages, parts[0], parts[1]);
    }
    return stages;
}

GTree *catalogue_pipelines(void)
{
    g_autofree char *folder = resource_path("pipelines");
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    GTree *pipelines = attributes_new();

    for (const char *file; files && (file = g_dir_read_name(files));) {
        if (!g_str_has_suffix(file, ".yaml"))
            continue;

        g_autofree char *name = g_strndup(file, strlen(file) - strlen(".yaml"));
        g_autofree char *path = g_build_filename(folder, file, NULL);

        attributes_set(pipelines, name, path);
    }
    return pipelines;
}

char *catalogue_find_pipeline(const char *name, const char *from, GError **error)
{
    g_autoptr(GTree) shipped = catalogue_pipelines();
    g_autofree char *folder = from ? g_path_get_dirname(from) : g_strdup(".");

    if (attributes_get(shipped, name))
        return g_strdup(attributes_get(shipped, name));

    g_autofree char *path = g_path_is_absolute(name) || strcmp(folder, ".") == 0
                                ? g_strdup(name)
                                : g_build_filename(folder, name, NULL);

    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);
    fail_usage(error, "there is no file or shipped pipeline '%s'; ethoduct list shows those", path);
    return NULL;
}
