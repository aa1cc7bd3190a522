#include "rig/census.h"

#include <string.h>

#include "rig/keeper.h"
#include "rig/rig.h"

static void tidy_name(char name[BOARD_NAME_SIZE])
{
    name[BOARD_NAME_SIZE - 1] = '\0';
    for (char *at = name; *at; at++)
        if (!g_ascii_isprint(*at))
            *at = '?';
}

static bool tidy_board(struct board *board, size_t size)
{
    if (size < sizeof *board || board->version != BOARD_VERSION || !board->go || board->count < 0 ||
        size != sizeof *board + (size_t)board->count * sizeof(struct slot))
        return false;
    tidy_name(board->pipeline);
    for (struct slot *slot = board->slots; slot < board->slots + board->count; slot++) {
        tidy_name(slot->name);
        if (slot->input_count > BOARD_MAX_INPUTS)
            return false;
        for (int input = 0; input < slot->input_count; input++)
            if (slot->writers[input] >= board->count)
                return false;
    }
    return true;
}

static struct sighting *sight(int pid, const char *path)
{
    OWNED(sighting) sighting = g_new0(struct sighting, 1);
    size_t size;

    *sighting = (struct sighting){ pid, g_strdup(path), g_get_monotonic_time(), NULL };
    if (!g_file_get_contents(path, (char **)&sighting->board, &size, NULL) ||
        !tidy_board(sighting->board, size))
        return NULL;
    return g_steal_pointer(&sighting);
}

static struct sighting *sight_process(const char *process)
{
    g_autofree char *folder = g_build_filename("/proc", process, "fd", NULL);
    pid_t front = keeper_front(process);
    g_autoptr(GDir) descriptors = front ? g_dir_open(folder, 0, NULL) : NULL;

    for (const char *name; descriptors && (name = g_dir_read_name(descriptors));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *target = g_file_read_link(path, NULL);

        if (target && g_str_has_prefix(target, "/memfd:" RIG_BOARD_NAME))
            return sight(front, path);
    }
    return NULL;
}

static bool is_called(const struct sighting *sighting, const char *which)
{
    g_autofree char *name = g_path_get_basename(which);
    g_autofree char *file = g_strconcat(name, ".yaml", NULL);
    g_autofree char *pid = g_strdup_printf("%d", sighting->pid);

    return g_strv_contains((const char *[]){ name, file, NULL }, sighting->board->pipeline) ||
           strcmp(which, pid) == 0;
}

GPtrArray *census_take(const char *which)
{
    GPtrArray *sightings = g_ptr_array_new_with_free_func((GDestroyNotify)sighting_free);
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);

    for (const char *name; processes && (name = g_dir_read_name(processes));) {
        OWNED(sighting) sighting = g_ascii_isdigit(*name) ? sight_process(name) : NULL;

        if (sighting && (!which || is_called(sighting, which)))
            g_ptr_array_add(sightings, g_steal_pointer(&sighting));
    }
    return sightings;
}

struct sighting *census_look_again(const struct sighting *earlier)
{
    OWNED(sighting) again = sight(earlier->pid, earlier->path);

    return again && again->board->start_moment == earlier->board->start_moment &&
                   again->board->count == earlier->board->count
               ? g_steal_pointer(&again)
               : NULL;
}

void sighting_free(struct sighting *sighting)
{
    g_free(sighting->path);
    g_free(sighting->board);
    g_free(sighting);
}
