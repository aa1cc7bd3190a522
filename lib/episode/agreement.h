/* Follows the episodes in a stream's `predicted` and `label`, and matches them for each
 * participant. It is the start of a stage's state, like the episode_input that it begins with. */
#pragma once

#include <jansson.h>

#include "episode/input.h"
#include "episode/match.h"

struct agreement {
    struct episode_input detected, coded;
    GTree *matches; /* struct episode_match by participant; "" if not named */
    struct match_stretch stretch;

    struct episode_match *current;
    size_t count_column;
    bool started, has_row;
    int64_t now, row_time, row_count;
};

bool agreement_open(struct agreement *self, struct stage *stage, const struct header *in,
                    GError **error);
bool agreement_add(struct agreement *self, const struct block *in, GError **error);

/* Comes before the results are written. */
void agreement_finish(struct agreement *self);
void agreement_clear(struct agreement *self);

void agreement_write_text(FILE *out, const struct agreement *agreement);
json_t *agreement_to_json(const struct agreement *agreement);
