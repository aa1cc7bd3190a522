#include "sequence/restart.h"

#include <string.h>

#include "model/vocabulary.h"

enum { SUBJECT, VISIT };

static const char *const rule_names[] = { "gap", "visit", "subject", NULL };

const struct option_spec restart_options[] = {
    { .name = "restart",
      .type = OPTION_CHOICE,
      .choices = rule_names,
      .fallback = "gap",
      .help = "begin a new sequence at each of these" },
    { 0 },
};

void restarts_begin(struct restarts *restarts, const struct header *in)
{
    restarts->columns[SUBJECT] = header_find(in, "subject");
    restarts->columns[VISIT] = header_find(in, "visit");
    restarts->due = true;
}

void restarts_gap(struct restarts *restarts)
{
    restarts->due |= restarts->rule == RESTART_GAP;
}

void restarts_segment(struct restarts *restarts)
{
    restarts_gap(restarts);
    restarts->in_new_segment = true;
}

void restarts_clear(struct restarts *restarts)
{
    g_free(restarts->names[SUBJECT]);
    g_free(restarts->names[VISIT]);
}

static size_t end_of_run(const struct block *block, size_t column, size_t first, size_t end)
{
    size_t row = first + 1, size = block->columns[column].row_bytes;

    while (row < end && !memcmp(block_at(block, column, row), block_at(block, column, first), size))
        row++;
    return row;
}

bool restarts_at(struct restarts *restarts, const struct segment *segment,
                 const struct block *block, size_t first, size_t *end)
{
    size_t finest = restarts->rule == RESTART_SUBJECT ? SUBJECT : VISIT;
    bool begins = restarts->due;

    *end = block->rows;
    for (size_t i = finest + 1; i-- > 0;) {
        char buffer[NUMBER_TEXT_SIZE];
        const char *name = i == SUBJECT ? segment->subject : segment->visit;

        if (restarts->columns[i] != NO_COLUMN) {
            name = cell_text(block, restarts->columns[i], first, buffer);
            *end = end_of_run(block, restarts->columns[i], first, *end);
        }
        if (g_strcmp0(name, restarts->names[i]) != 0) {
            g_free(restarts->names[i]);
            restarts->names[i] = g_strdup(name);
            begins = true;
        }
    }
    /* Nothing says that two recordings without a name belong together. */
    begins |= restarts->in_new_segment && !restarts->names[finest];
    restarts->due = restarts->in_new_segment = false;
    return begins;
}
