/* A stream's rows, gathered and split for cross-validation: what the stages that do it share. */
#pragma once

#include "evaluate/method.h"
#include "evaluate/protocol.h"
#include "model/collector.h"

struct experiment {
    const struct protocol *protocol;
    const struct smoothing *smoothing;
    struct collector *collector;
    struct roster *roster;
    size_t label_column; /* NO_COLUMN if rows without a label are kept */

    /* Set by experiment_gather. */
    const struct collection *collection;
    struct units *units;
    struct split_rules rules;

    /* Set by experiment_split. */
    struct partition *partition;
    size_t folds;
    struct protocol_account account;
};

/* For on_header. `in`, `protocol` and `smoothing` must outlive it. */
struct experiment *experiment_new(const struct header *in, struct collector_settings columns,
                                  const struct protocol *protocol,
                                  const struct smoothing *smoothing, GError **error);
void experiment_free(struct experiment *experiment);
DEFINE_OWNED(experiment, experiment_free)

/* For on_segment, on_break and on_block. */
void experiment_segment(struct experiment *experiment, const struct segment *segment);
void experiment_break(struct experiment *experiment);
bool experiment_add(struct experiment *experiment, const struct block *block, GError **error);

/* For on_end, in this order. */
bool experiment_gather(struct experiment *experiment, GError **error);
bool experiment_split(struct experiment *experiment, const struct learner_settings *settings,
                      GError **error);

static inline struct method experiment_method(const struct experiment *experiment,
                                              const struct learner_settings *settings)
{
    return (struct method){ &experiment->collection->data, &experiment->rules, *settings,
                            *experiment->smoothing, experiment->collection };
}
