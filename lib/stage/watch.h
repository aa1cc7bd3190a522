/* Connects a source to the text that it reads. */
#pragma once

#include "stage/stage.h"
#include "text/input.h"

/* Sends the rows so far before a wait, lets a signal end the wait, and shows progress. */
struct input_watch stage_watch(struct stage *stage);

/* Tells of a last line that was cut off. Line 0 is none. */
void stage_note_cut_line(struct stage *stage, const char *file, size_t line);

/* Fails if the source would read a terminal; `wanted` is as in "a CSV file". */
bool stage_check_not_terminal(const char *path, const char *wanted, GError **error);
