/* The input of every stage that works on episodes. It reads an episodes stream, or finds the
 * episodes in a text column of any other, and tells a listener the same either way. */
#pragma once

#include "episode/sweep.h"
#include "stage/stage.h"

#define EPISODE_MAX_CLASSES 1000

struct episode_input {
    /* Filled by episode_options. */
    const char *column;
    char **background;
    struct episode_rules rules;
    int64_t max_step;

    /* May be set before the input is opened. */
    const char *required_column;  /* rows that lack its text count as not labelled */
    struct episode_input *second; /* gets the same frames, but for blocks */

    GPtrArray *classes; /* the names that a run's class counts through; declared ones first */
    GTree *attributes;  /* the stream's, and how the episodes were found */
    GError *failure;    /* set by a listener to stop the stage */

    bool ready_made, announced;
    struct sweep sweep;
    struct segment *segment;
    GHashTable *class_numbers;
    const char *last_name;
    size_t last_class;
    int64_t idle_tick, idle_since; /* a tick, and when the machine first saw it as the latest */
    size_t start, end, class, episode, required, subject, visit; /* columns */
};

/* The second are the first without --column. */
extern const struct option_spec episode_options[], episode_rule_options[];

/* For on_header. The listener's context is the stage. */
bool episode_input_open(struct episode_input *input, struct stage *stage, const struct header *in,
                        const struct episode_listener *listener, GError **error);
void episode_input_clear(struct episode_input *input);

/* For a stage with an on_block of its own, which gives each row in turn. */
bool episode_input_row(struct episode_input *input, const struct block *in, size_t row,
                       GError **error);

/* Whether a model found them, by the attributes above. */
bool episodes_are_predicted(GTree *attributes);

/* Callbacks for a stage whose state starts with its struct episode_input. */
bool episode_on_segment(struct stage *stage, const struct segment *segment, GError **error);
bool episode_on_block(struct stage *stage, const struct block *in, GError **error);
bool episode_on_break(struct stage *stage, GError **error);
bool episode_on_gap(struct stage *stage, const struct gap *gap, GError **error);
bool episode_on_tick(struct stage *stage, int64_t time, GError **error);

/* For a stage that passes on its progress as it goes. */
bool episode_on_idle(struct stage *stage, GError **error);

#define EPISODE_FRAME_CALLBACKS                                                                    \
    .on_segment = episode_on_segment, .on_break = episode_on_break, .on_gap = episode_on_gap,      \
    .on_tick = episode_on_tick
