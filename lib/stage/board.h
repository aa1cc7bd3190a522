/* The memory that `ethoduct run` shares with its stages: a slot for each, where the stage says what
 * it is, how its links flow and why it failed. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* "SLOT BOARD CHECKED GO": the stage's slot and three descriptors. The stage closes CHECKED once it
 * has judged its command line, and waits for the end of GO. So a pipeline is checked by the very
 * processes that then run it. */
#define BOARD_VARIABLE "ETHODUCT_BOARD"

enum { BOARD_VERSION = 1, BOARD_MAX_INPUTS = 256, BOARD_NAME_SIZE = 80 };

enum slot_state { SLOT_LAUNCHED, SLOT_CHECKED, SLOT_STARTED };

enum slot_fault {
    SLOT_SOUND,
    SLOT_FAILED,
    SLOT_INPUT_FAILED,  /* the stream that it read was broken, or reported a failure */
    SLOT_OUTPUT_CLOSED, /* its reader left */
};

/* What has passed one end of a link. */
struct flow {
    _Atomic int64_t frames, rows, gaps, lost_rows;
    _Atomic int64_t time; /* of the latest row or tick, or 0 */
};

struct slot {
    /* From the runner. */
    char name[BOARD_NAME_SIZE];
    bool incomplete; /* it is being checked without a required parameter */
    int32_t input_count;
    int32_t writers[BOARD_MAX_INPUTS]; /* each input's slot, or -1 outside the pipeline */
    _Atomic bool ended;

    /* From the stage. */
    _Atomic int32_t state;
    _Atomic uint32_t beats; /* rises while it works, or waits for input */
    int32_t kind;
    bool several_inputs, takes_feedback;
    char accepts[2 * BOARD_NAME_SIZE]; /* separated by spaces; empty for any */
    char produces[BOARD_NAME_SIZE];    /* empty for what came in */
    struct flow out, in[BOARD_MAX_INPUTS];
    int32_t fault;
    bool bad_usage;
    int64_t fault_moment;
    char message[2048];
};

struct board {
    int32_t version, count;
    char pipeline[BOARD_NAME_SIZE];
    int64_t start_moment;
    bool check_only;
    _Atomic bool go; /* false at the end of GO: the run is off */
    struct slot slots[];
};
