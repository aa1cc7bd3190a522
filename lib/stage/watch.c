#include "stage/watch.h"

#include <unistd.h>

static bool on_waiting(void *stage)
{
    stage_flush(stage);
    return stage_running(stage);
}

static void on_progress(void *stage, double done, double total)
{
    stage_progress(stage, "reading", done, total);
}

struct input_watch stage_watch(struct stage *stage)
{
    return (struct input_watch){ on_waiting, on_progress, stage };
}

void stage_note_cut_line(struct stage *stage, const char *file, size_t line)
{
    if (line)
        stage_note(stage, "%s:%zu: the last line was cut off and is left out", file, line);
}

bool stage_check_not_terminal(const char *path, const char *wanted, GError **error)
{
    return path || !isatty(STDIN_FILENO) ||
           fail_usage(error, "name %s, or pipe one to standard input", wanted);
}
