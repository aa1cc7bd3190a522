/* What keeps a cycle from deadlock: the writer of a feedback link never waits for its reader. */
#pragma once

#include "stage/board.h"

/* The paths from which a program reads its feedback, separated by spaces. */
#define FEEDBACK_VARIABLE "ETHODUCT_FEEDBACK"

/* Copies standard input to standard output, holding what the reader has not yet taken. The reader
 * ends before the last replies to it can come, so those are dropped. Returns an exit status. */
int feedback_buffer(struct slot *slot);
