#include "device/archive.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unzip.h>

#include "base/order.h"

enum { MAX_MEMBERS = 100000, MAX_NAME_BYTES = 1024 };

struct zip_source {
    struct byte_source source;
    unzFile zip;
    struct input_watch watch;
    double done, total;
};

static bool is_folder(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool archive_is_at(const char *path)
{
    char start[4] = { 0 };
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    bool is_zip = file && fread(start, 1, sizeof start, file) == sizeof start &&
                  memcmp(start, "PK\3\4", sizeof start) == 0;

    if (file)
        fclose(file);
    return is_zip || is_folder(path);
}

static void add_member(GPtrArray *names, const char *name, uint64_t size)
{
    g_autofree char *base = g_path_get_basename(name);

    if (size > 0 && *base != '.')
        g_ptr_array_add(names, g_strdup(name));
}

static bool list_folder(const char *path, GPtrArray *names, GError **error)
{
    g_autoptr(GError) fault = NULL;
    g_autoptr(GDir) folder = g_dir_open(path, 0, &fault);

    if (!folder)
        return fail(error, "%s", fault->message);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *member = g_build_filename(path, name, NULL);
        GStatBuf status;

        if (g_stat(member, &status) == 0 && S_ISREG(status.st_mode))
            add_member(names, name, (uint64_t)status.st_size);
    }
    return true;
}

static bool list_zip(const char *path, GPtrArray *names, GError **error)
{
    unzFile zip = unzOpen64(path);
    int status = zip ? unzGoToFirstFile(zip) : UNZ_ERRNO;

    for (; status == UNZ_OK && names->len < MAX_MEMBERS; status = unzGoToNextFile(zip)) {
        char name[MAX_NAME_BYTES] = { 0 };
        unz_file_info64 info;

        if (unzGetCurrentFileInfo64(zip, &info, name, sizeof name - 1, NULL, 0, NULL, 0) == UNZ_OK)
            add_member(names, name, info.uncompressed_size);
    }
    if (zip)
        unzClose(zip);
    return status == UNZ_END_OF_LIST_OF_FILE ||
           fail(error, "%s: the zip file is damaged, cut short or has over %d members", path,
                MAX_MEMBERS);
}

char **archive_list(const char *path, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    if (!(is_folder(path) ? list_folder : list_zip)(path, names, error))
        return NULL;
    g_ptr_array_sort(names, order_text_items);
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(g_steal_pointer(&names), FALSE);
}

static ssize_t read_zip(struct byte_source *source, uint8_t *buffer, size_t size, GError **error)
{
    struct zip_source *self = (struct zip_source *)source;
    int got = unzReadCurrentFile(self->zip, buffer, (unsigned)size);

    /* Closing a member is what checks its CRC. */
    if (got < 0 || (got == 0 && unzCloseCurrentFile(self->zip) == UNZ_CRCERROR)) {
        fail(error, "the zip data is damaged or encrypted");
        return -1;
    }
    if (self->watch.progress)
        self->watch.progress(self->watch.context, self->done += got, self->total);
    return got;
}

static void close_zip(struct byte_source *source)
{
    unzClose(((struct zip_source *)source)->zip);
    g_free(source);
}

struct text_input *archive_open(const char *path, const char *member, struct input_watch watch,
                                GError **error)
{
    g_autofree char *name = g_build_filename(path, member, NULL);
    unz_file_info64 info;

    if (is_folder(path))
        return text_input_open(name, watch, error);

    struct zip_source *self = g_new0(struct zip_source, 1);
    OWNED(text_input) input = text_input_from_source(&self->source, name);

    *self = (struct zip_source){ { read_zip, close_zip }, unzOpen64(path), watch, 0, 0 };
    if (unzLocateFile(self->zip, member, 1) != UNZ_OK ||
        unzGetCurrentFileInfo64(self->zip, &info, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK ||
        unzOpenCurrentFile(self->zip) != UNZ_OK) {
        fail(error, "cannot unpack %s; unzip it first", name);
        return NULL;
    }
    self->total = (double)info.uncompressed_size;
    return g_steal_pointer(&input);
}
