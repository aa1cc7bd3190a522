/* Shared by the runtime's own files. Stages use stage.h. */
#pragma once

#include "stage/links.h"
#include "stage/segment_columns.h"
#include "stage/stage.h"
#include "stage/supervised.h"
#include "stage/table_view.h"
#include "stream/writer.h"

struct stage {
    const struct stage_spec *spec;
    void *state;
    GArray *options;
    GTree *provenance;
    bool live;
    struct links links;
    struct slot *slot; /* or NULL */

    /* Input */
    struct header *in;
    struct segment *segment;
    struct segment_columns *segment_columns;
    bool in_segment;
    bool input_failed;
    bool header_taken;  /* on_header succeeded */
    char *failed_stage; /* set when the failure began upstream */

    /* Output: frames to a writer or a table on the terminal, and files. */
    struct stream_writer *writer;
    struct table_view *table;
    struct header *out;
    struct block *pending;
    size_t block_rows;
    GPtrArray *files;
    GError *output_error;
};

/* Feeds the input to the callbacks, up to and including on_end. */
bool runtime_consume(struct stage *stage, GError **error);

void runtime_open_output(struct stage *stage, GError **error);

/* Sends the end frame and settles the files. The error is the stage's so far, or NULL. */
void runtime_close_output(struct stage *stage, GError **error);

/* Fails with the reason if the stage should not go on. */
bool runtime_check_running(struct stage *stage, GError **error);
