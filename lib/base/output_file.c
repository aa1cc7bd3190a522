#include "base/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct output_file {
    char *name;
    char *target;  /* with links resolved */
    char *partial; /* NULL when written directly, or committed */
    int descriptor;
    int failure; /* errno value */
    bool written;
    FILE *stream;
    char buffer[1 << 16];
};

int write_fully(int descriptor, struct bytes bytes)
{
    while (bytes.size > 0) {
        ssize_t written = write(descriptor, bytes.data, bytes.size);

        if (written >= 0) {
            bytes.data += written;
            bytes.size -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){ .fd = descriptor, .events = POLLOUT }, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

bool fail_to_write(GError **error, const char *name, int cause)
{
    error_set(error, cause == EPIPE ? ERROR_CLOSED : ERROR_DATA, "cannot write %s: %s", name,
              cause == EEXIST ? "another stage is writing it" : g_strerror(cause));
    return false;
}

static void start_writing(struct output_file *file)
{
    if (file->partial && !file->written && ftruncate(file->descriptor, 0) != 0)
        file->failure = errno;
    file->written = true;
}

/* stdio forgets why a write failed; this keeps the cause. */
static ssize_t write_keeping_failure(void *cookie, const char *data, size_t size)
{
    struct output_file *file = cookie;

    start_writing(file);
    if (!file->failure)
        file->failure =
            write_fully(file->descriptor, (struct bytes){ (const uint8_t *)data, size });
    return (ssize_t)size;
}

/* A writer holds a lock on its partial file. One that an earlier run left is taken over as it is,
 * so that its results last until there are new ones. */
static int open_partial(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC, 0600);
    struct stat opened, named;

    if (descriptor < 0)
        return -1;
    if ((flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
        fstat(descriptor, &opened) == 0 && lstat(path, &named) == 0 &&
        opened.st_ino == named.st_ino && S_ISREG(opened.st_mode) &&
        (opened.st_size == 0 || opened.st_uid == geteuid())) {
        fchmod(descriptor, 0600); /* some file systems have no modes */
        return descriptor;
    }
    close(descriptor);
    errno = EEXIST;
    return -1;
}

static int open_descriptor(struct output_file *file, const char *path)
{
    struct stat status;

    if (!path || strcmp(path, "/dev/stdout") == 0)
        return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return open(path, O_WRONLY | O_CLOEXEC);
    file->target = realpath(path, NULL);
    if (!file->target)
        file->target = g_strdup(path);
    file->partial = g_strconcat(file->target, ".partial", NULL);
    return open_partial(file->partial);
}

struct output_file *output_file_open(const char *path, GError **error)
{
    OWNED(output_file) file = g_new0(struct output_file, 1);

    if (g_strcmp0(path, "-") == 0)
        path = NULL;
    file->name = g_strdup(path ? path : "standard output");
    file->descriptor = open_descriptor(file, path);
    if (file->descriptor >= 0)
        file->stream =
            fopencookie(file, "w", (cookie_io_functions_t){ .write = write_keeping_failure });
    if (!file->stream) {
        fail_to_write(error, file->name, errno);
        return NULL;
    }
    setvbuf(file->stream, file->buffer, _IOFBF, sizeof file->buffer);
    return g_steal_pointer(&file);
}

FILE *output_file_stream(struct output_file *file)
{
    return file->stream;
}

bool output_file_check(const struct output_file *file, GError **error)
{
    return !file->failure || fail_to_write(error, file->name, file->failure);
}

bool output_file_commit(struct output_file *file, GError **error)
{
    struct stat status;

    fflush(file->stream);
    start_writing(file);
    if (!output_file_check(file, error))
        return false;
    if (file->partial && fstat(file->descriptor, &status) == 0 && status.st_nlink == 0) {
        g_clear_pointer(&file->partial, g_free);
        return fail(error, "cannot write %s: its partial file was removed or replaced", file->name);
    }
    if (file->partial && (fsync(file->descriptor) != 0 || rename(file->partial, file->target) != 0))
        return fail_to_write(error, file->name, errno);
    g_clear_pointer(&file->partial, g_free);
    return true;
}

const char *output_file_partial(struct output_file *file)
{
    fflush(file->stream);
    return file->written ? file->partial : NULL;
}

void output_file_close(struct output_file *file)
{
    if (!file)
        return;
    if (file->stream)
        fclose(file->stream);
    if (file->descriptor >= 0) {
        if (file->partial && !file->written && lseek(file->descriptor, 0, SEEK_END) == 0)
            unlink(file->partial);
        close(file->descriptor);
    }
    g_free(file->name);
    g_free(file->target);
    g_free(file->partial);
    g_free(file);
}
