#include "stage/supervised.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "stage/runtime.h"

static struct board *map_board(int descriptor, size_t slot)
{
    struct stat status;
    struct board *board = MAP_FAILED;

    if (fstat(descriptor, &status) == 0 &&
        (size_t)status.st_size >= sizeof *board + (slot + 1) * sizeof(struct slot))
        board =
            mmap(NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    close(descriptor);
    return board != MAP_FAILED && board->version == BOARD_VERSION ? board : NULL;
}

static void declare(struct slot *slot, const struct stage_spec *spec)
{
    g_autofree char *accepts = spec->accepts ? g_strjoinv(" ", (char **)spec->accepts) : NULL;

    slot->kind = spec->kind;
    slot->several_inputs = spec->several_inputs;
    slot->takes_feedback = spec->takes_feedback;
    g_strlcpy(slot->accepts, accepts ? accepts : "", sizeof slot->accepts);
    g_strlcpy(slot->produces, spec->produces ? spec->produces : "", sizeof slot->produces);
}

/* Only a check has the time for on_start, and a sink's would touch its files. */
static void judge(struct stage *stage, bool thoroughly, GError **error)
{
    const struct stage_spec *spec = stage->spec;

    if (!*error && !stage->slot->incomplete && options_check_required(stage->options, error) &&
        thoroughly && spec->kind != STAGE_SINK && spec->on_start)
        spec->on_start(stage, error);
    supervised_fail(stage, *error);
    stage->slot->bad_usage = *error && (*error)->code == ERROR_USAGE;
    stage->slot->state = SLOT_CHECKED;
}

bool supervised_join(struct stage *stage, GError **error)
{
    enum { SLOT, BOARD, CHECKED, GO, FIELD_COUNT };
    char *text = getenv(BOARD_VARIABLE), nothing;
    int fields[FIELD_COUNT];

    if (!text)
        return true;
    for (size_t i = 0; i < FIELD_COUNT; i++)
        fields[i] = (int)strtol(text, &text, 10);
    unsetenv(BOARD_VARIABLE);

    struct board *board = map_board(fields[BOARD], (size_t)fields[SLOT]);

    if (!board) {
        stage_note(stage, "this stage and ethoduct are of different versions; install them again");
        return false;
    }
    stage->slot = &board->slots[fields[SLOT]];
    declare(stage->slot, stage->spec);
    judge(stage, board->check_only, error);
    close(fields[CHECKED]);
    while (read(fields[GO], &nothing, 1) < 0 && errno == EINTR)
        continue;
    close(fields[GO]);
    return board->go;
}

void supervised_start(struct stage *stage)
{
    if (!stage->slot)
        return;
    stage->slot->beats = 0;
    stage->slot->state = SLOT_STARTED;
}

void supervised_count(struct flow *flow, const struct frame *frame)
{
    const struct block *block = frame->kind == FRAME_BLOCK ? frame->block : NULL;
    size_t t = block && block->rows ? header_find(block->header, "t") : NO_COLUMN;

    flow->frames++;
    if (block)
        flow->rows += (int64_t)block->rows;
    if (t != NO_COLUMN && block->header->columns[t].type == COLUMN_TIME)
        flow->time = MAX(*block_i64(block, t, block->rows - 1), 0);
    if (frame->kind == FRAME_TICK)
        flow->time = MAX(frame->tick, 0);
    if (frame->kind == FRAME_GAP) {
        flow->gaps++;
        flow->lost_rows += frame->gap.lost_rows;
    }
}

void supervised_fail(struct stage *stage, const GError *error)
{
    struct slot *slot = stage->slot;

    if (!slot || !error || slot->fault)
        return;
    snprintf(slot->message, sizeof slot->message, "%s%s%s",
             stage->failed_stage ? stage->failed_stage : "", stage->failed_stage ? " failed: " : "",
             error->message);
    slot->fault_moment = g_get_monotonic_time();
    slot->fault = error->code == ERROR_CLOSED ? SLOT_OUTPUT_CLOSED
                  : stage->input_failed       ? SLOT_INPUT_FAILED
                                              : SLOT_FAILED;
}
