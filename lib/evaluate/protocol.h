/* How a user asks for rows to be split, and the account of how they were. */
#pragma once

#include "evaluate/evaluation.h"
#include "evaluate/folds.h"
#include "stage/stage.h"

#define DEFAULT_FOLDS 10

enum protocol_kind { PROTOCOL_K_FOLD, PROTOCOL_LEAVE_ONE_OUT, PROTOCOL_SHUFFLED };

struct protocol {
    const char *group;
    int64_t margin;
    int kind; /* enum protocol_kind */
    int64_t folds, repeats;
    const char *folds_path;
};

/* Tables for OPTION_GROUP that fill a struct protocol. The first two fields are all that choosing a
 * learner needs. */
extern const struct option_spec grouping_options[], protocol_options[];

/* Refuses options that contradict each other. */
bool protocol_check(const struct protocol *protocol, const struct stage *stage, GError **error);

/* Says how this partition splits the rows, and what may make its scores mislead. */
void protocol_explain(struct protocol_account *account, const struct protocol *protocol,
                      const struct split_rules *rules, const struct partition *partition,
                      const uint32_t *classes, char *const *class_names);

void protocol_account_caution(struct protocol_account *account, const char *format, ...)
    G_GNUC_PRINTF(2, 3);
void protocol_account_clear(struct protocol_account *account);
