#include "base/resource.h"

#include <glib.h>

char *resource_program_folder(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);

    return g_path_get_dirname(program ? program : "");
}

char *resource_path(const char *name)
{
    g_autofree char *folder = resource_program_folder();
    g_autofree char *path = g_build_filename(folder, "..", "share", "ethoduct", name, NULL);

    return g_canonicalize_filename(path, NULL);
}
