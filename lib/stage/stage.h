/* What a source, filter or sink declares, and what the runtime does for it.
 * docs/architecture.md shows how to add one. */
#pragma once

#include <stdio.h>

#include "stage/options.h"
#include "stream/frame.h"

struct stage;

enum stage_kind { STAGE_FILTER, STAGE_SOURCE, STAGE_SINK };

/* A list ending in NULL, for `accepts` and `choices` outside a function. */
#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* A callback that fails sets the error and returns false. Every callback is optional. */
struct stage_spec {
    const char *name;
    const char *summary; /* lower case, with no full stop */
    enum stage_kind kind;
    const char *const *accepts; /* schemas; NULL for any */
    const char *produces;       /* NULL for the schema that came in */
    const struct option_spec *options;
    size_t state_size; /* the state starts as zeros */

    /* Adds the text columns subject, visit and synthetic to the input, where it has such facts. */
    bool sees_segment_columns;

    /* A filter whose columns depend on its rows calls stage_begin itself, before any output. */
    bool begins_late;

    /* Takes named inputs, which `produce` reads through stage/inputs.h. */
    bool several_inputs;

    /* With several inputs: it sends its header and its end without waiting for an input that a
     * pipeline file declares as feedback, and so can close a cycle. */
    bool takes_feedback;

    /* Checks the options together, and loads what they name. `ethoduct check` calls it too, so
     * unless the stage is a sink it must change nothing. */
    bool (*on_start)(struct stage *stage, GError **error);

    /* A source's whole work: stage_begin, then segments and rows while stage_running. */
    bool (*produce)(struct stage *stage, GError **error);

    /* A filter adds its columns to `out`, which has the input's attributes and provenance. A sink
     * ignores it. `in` lasts as long as the stage. */
    bool (*on_header)(struct stage *stage, const struct header *in, struct header *out,
                      GError **error);
    bool (*on_block)(struct stage *stage, const struct block *in, GError **error);

    /* Unbroken data ends here: comes before each gap, each segment but the first, and the end. */
    bool (*on_break)(struct stage *stage, GError **error);

    /* A filter passes these frames on, unless it has a callback, which then must. */
    bool (*on_segment)(struct stage *stage, const struct segment *segment, GError **error);
    bool (*on_gap)(struct stage *stage, const struct gap *gap, GError **error);
    bool (*on_tick)(struct stage *stage, int64_t time, GError **error);

    /* The input would block. Comes again four times a second while it does. */
    bool (*on_idle)(struct stage *stage, GError **error);

    /* Comes last if on_header succeeded. `failure` is NULL if the stream was whole. Otherwise the
     * stage fails whatever this returns, and a sink writes what it has, marked as partial. */
    bool (*on_end)(struct stage *stage, const char *failure, GError **error);

    /* Frees the state, however far the stage got. */
    void (*on_close)(struct stage *stage);
};

/* Runs the stage and returns its exit status. */
int stage_main(const struct stage_spec *spec, int argc, char **argv);

void *stage_state(struct stage *stage);
bool stage_given(const struct stage *stage, const char *option);

/* The input's current segment. */
const struct segment *stage_segment(const struct stage *stage);

/* Adds a fact, such as a model's hash, to this stage's provenance, before its header is sent. */
void stage_record(struct stage *stage, const char *name, const char *value);

/* Keeps this stage out of the provenance, since it gives back a stream exactly as it was. */
void stage_omit_provenance(struct stage *stage);

/* Tells the user something on standard error. */
void stage_note(struct stage *stage, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Draws a bar if standard error is a terminal and the work is slow. Any thread may call it. */
void stage_progress(struct stage *stage, const char *activity, double done, double total);

/* False once the output has failed or a signal asks the stage to stop. Long loops check it and
 * return true: the runtime knows the cause. Any thread may call it. */
bool stage_running(const struct stage *stage);

/* A live source has no end of its own, so a signal ends its stream in success. */
void stage_set_live(struct stage *stage);

/* ---- Output of sources and filters. A failure to write shows in stage_running. ---- */

/* A source sends its header, which the stage takes over. */
bool stage_begin(struct stage *stage, struct header *header, GError **error);

/* The rows waiting to be sent. The pointer stays the same once the header is sent. */
struct block *stage_output(struct stage *stage);

/* Adds rows of missing values to stage_output and returns the first one's index. It may send the
 * rows added before, so fill those first. */
size_t stage_add_rows(struct stage *stage, size_t count);

/* Sends the waiting rows. A source calls it before it waits; the runtime does for a filter. */
void stage_flush(struct stage *stage);

void stage_emit_segment(struct stage *stage, const struct segment *segment);
void stage_emit_gap(struct stage *stage, struct gap gap);
void stage_emit_tick(struct stage *stage, int64_t time);

/* Sends a block that has the output's columns, without copying it. */
void stage_emit_block(struct stage *stage, const struct block *block);

/* ---- Output of sinks ---- */

/* The usual -o, filling the path at this offset for stage_open_file. */
#define OUTPUT_OPTION(path_offset)                                                                 \
    {                                                                                              \
        .name = "output", .letter = 'o', .type = OPTION_PATH, .offset = (path_offset),             \
        .help = "write to this file instead of standard output"                                    \
    }

/* A file (NULL: standard output) that the runtime checks, flushes and closes. It gets its name
 * only if the stage succeeds; see base/output_file.h. */
FILE *stage_open_file(struct stage *stage, const char *path, GError **error);
