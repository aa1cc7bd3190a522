#include "record/part.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libdeflate.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "stream/frame.h"

#define SUFFIX ".part"

enum { NUMBER_DIGITS = 6, SEARCH_BYTES = 4096 };

static const uint8_t mark[4] = { 0x89, 'E', 'D', 'R' };

static uint32_t checksum_of(const struct record *record)
{
    return libdeflate_crc32(0, record, offsetof(struct record, crc));
}

void record_encode(struct record record, struct bytes frame, GByteArray *out)
{
    memcpy(record.mark, mark, sizeof mark);
    record.version = RECORDING_VERSION;
    record.size = (uint32_t)frame.size;
    record.frame_crc = libdeflate_crc32(0, frame.data, frame.size);
    record.crc = checksum_of(&record);
    g_byte_array_append(out, (const uint8_t *)&record, sizeof record);
    if (frame.size > 0)
        g_byte_array_append(out, frame.data, (guint)frame.size);
}

char *part_path(const char *recording, uint64_t number)
{
    return number == 1
               ? g_strdup(recording)
               : g_strdup_printf("%s" SUFFIX "%0*" PRIu64, recording, NUMBER_DIGITS, number);
}

char *part_split(const char *path, uint64_t *number)
{
    const char *dot = strrchr(path, '.');

    if (dot && g_str_has_prefix(dot, SUFFIX) && strlen(dot) >= strlen(SUFFIX) + NUMBER_DIGITS &&
        g_ascii_string_to_unsigned(dot + strlen(SUFFIX), 10, 2, INT64_MAX, number, NULL))
        return g_strndup(path, (size_t)(dot - path));
    *number = 1;
    return g_strdup(path);
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

GArray *part_list(const char *recording)
{
    g_autofree char *folder_path = g_path_get_dirname(recording);
    g_autofree char *name = g_path_get_basename(recording);
    g_autoptr(GDir) folder = g_dir_open(folder_path, 0, NULL);
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(uint64_t));

    for (const char *entry; folder && (entry = g_dir_read_name(folder));) {
        uint64_t number;
        g_autofree char *owner = part_split(entry, &number);

        if (g_str_equal(owner, name))
            g_array_append_val(numbers, number);
    }
    g_array_sort(numbers, compare_numbers);
    return numbers;
}

struct part *part_open(const char *path, GError **error)
{
    OWNED(part) part = g_new0(struct part, 1);
    struct stat status;

    part->path = g_strdup(path);
    part->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (part->descriptor < 0 || fstat(part->descriptor, &status) != 0) {
        fail(error, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    if (!S_ISREG(status.st_mode)) {
        fail(error, "%s is not a regular file, which a recording must be", path);
        return NULL;
    }
    part->size = status.st_size;
    return g_steal_pointer(&part);
}

void part_close(struct part *part)
{
    if (part->descriptor >= 0)
        close(part->descriptor);
    g_free(part->path);
    g_free(part);
}

bool part_read_record(const struct part *part, int64_t offset, struct record *record)
{
    return pread(part->descriptor, record, sizeof *record, offset) == sizeof *record &&
           memcmp(record->mark, mark, sizeof mark) == 0 && record->crc == checksum_of(record) &&
           record->size <= FRAME_MAX_BYTES;
}

/* A sector that cannot be read is passed over like any other damage. */
bool part_find_record(const struct part *part, int64_t *offset, struct record *record)
{
    uint8_t bytes[SEARCH_BYTES];

    while (*offset < part->size) {
        if (part_read_record(part, *offset, record))
            return true;

        ssize_t size = pread(part->descriptor, bytes, sizeof bytes, ++*offset);
        const uint8_t *found = size > 0 ? memmem(bytes, (size_t)size, mark, sizeof mark) : NULL;

        *offset += found ? found - bytes : (int64_t)(sizeof bytes - sizeof mark);
    }
    return false;
}

bool part_read_frame(const struct part *part, int64_t offset, const struct record *record,
                     GByteArray *frame)
{
    offset += (int64_t)sizeof *record;
    if (offset + record->size > part->size)
        return false;
    g_byte_array_set_size(frame, record->size);
    return pread(part->descriptor, frame->data, frame->len, offset) == frame->len &&
           libdeflate_crc32(0, frame->data, frame->len) == record->frame_crc;
}
