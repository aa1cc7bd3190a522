/* A stage's links, from its command line. See ethoduct-links(7). */
#pragma once

#include "link/tap.h"
#include "stage/stage.h"
#include "stream/reader.h"

enum { LINKS_MAX_INPUTS = 256 };

struct input_link {
    char *name; /* NULL for a stage with one input */
    int descriptor;
    struct stream_reader *reader;
};

struct links {
    const char *only_in;
    char **in, **operands, **out, **tap;
    const char *key_path;
    char **allow_paths, **server_paths;
    int64_t wait, timeout;

    struct key_pair own;
    GArray *allowed, *servers;                         /* struct key */
    GArray *in_settings, *out_settings, *tap_settings; /* struct link_settings */

    size_t binding, connecting; /* counts of ZeroMQ endpoints */

    struct input_link *inputs;
    size_t input_count;
    GPtrArray *taps;
};

/* Adds the options that this kind of stage has. */
void links_bind(struct links *links, const struct stage_spec *spec, GArray *options);

/* Checks the endpoints and reads the keys, but opens no link. */
bool links_plan(struct stage *stage, GError **error);

/* These open as much as was planned, even after an error, so that the failure reaches the peers.
 * The outlet leads to every output that is not a terminal, and is NULL if there is none. */
struct outlet *links_open_outputs(struct links *links, bool *shows_table, GError **error);
bool links_open_inputs(struct links *links, GError **error);

/* Call it after closing the outlet. */
void links_close(struct links *links);
