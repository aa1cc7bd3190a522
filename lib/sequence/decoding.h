/* Turns a stream's frames into predictions, with a hidden Markov model. */
#pragma once

#include "hmm/feed.h"
#include "sequence/restart.h"
#include "stage/stage.h"

struct decoding_settings {
    struct hmm *model; /* NULL for the one that each segment's classifier hands on */
    int method;        /* enum hmm_method */
    struct hmm_lag lag;
    int restart; /* enum restart_rule */

    double weight;          /* multiplies the model's */
    double memory;          /* replaces the model's, unless it is NaN */
    const char *background; /* replaces the model's, unless it is NULL; "" for none */
};

struct decoding;

/* For on_header. It adapts the settings' model to the stream. The model and `in` must outlive it.
 */
struct decoding *decoding_new(struct stage *stage, const struct decoding_settings *settings,
                              const struct header *in, struct header *out, GError **error);
void decoding_free(struct decoding *decoding);
DEFINE_OWNED(decoding, decoding_free)

/* For the callbacks of these names. */
bool decoding_segment(struct decoding *decoding, const struct segment *segment, GError **error);
bool decoding_block(struct decoding *decoding, const struct block *in, GError **error);
void decoding_gap(struct decoding *decoding, const struct gap *gap);
void decoding_tick(struct decoding *decoding, int64_t time);
void decoding_end(struct decoding *decoding);
