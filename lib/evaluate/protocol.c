#include "evaluate/protocol.h"

#include "text/duration.h"

#define FIELD(name) offsetof(struct protocol, name)

static const char *const protocol_names[] = { "k-fold", "leave-one-out", "shuffled", NULL };

const struct option_spec grouping_options[] = {
    { .name = "group",
      .type = OPTION_TEXT,
      .offset = FIELD(group),
      .value = "COLUMN",
      .help = "keep the rows that share this column's value in one fold, instead of each "
              "participant's" },
    { .name = "margin",
      .type = OPTION_DURATION,
      .offset = FIELD(margin),
      .fallback = "10s",
      .min = 0,
      .max = 1e9,
      .help = "when folds are stretches of time, train on nothing this close to a test row" },
    { 0 },
};

const struct option_spec protocol_options[] = {
    { .name = "protocol",
      .type = OPTION_CHOICE,
      .offset = FIELD(kind),
      .choices = protocol_names,
      .fallback = "k-fold",
      .help = "hold out whole participants, in folds or one at a time; or shuffle the rows, which "
              "overstates" },
    { .name = "folds",
      .type = OPTION_INTEGER,
      .offset = FIELD(folds),
      .fallback = G_STRINGIFY(DEFAULT_FOLDS),
      .min = 2,
      .max = DATASET_MAX_ROWS,
      .value = "K",
      .help = "how many folds; with no more participants than this, each is a fold" },
    { .name = "repeats",
      .type = OPTION_INTEGER,
      .offset = FIELD(repeats),
      .fallback = "1",
      .min = 1,
      .max = 1000,
      .value = "R",
      .help = "how many times to deal the folds and run them" },
    { .name = "folds-file",
      .type = OPTION_PATH,
      .offset = FIELD(folds_path),
      .help = "take each row's fold from this CSV file, with the columns row,r1,r2..." },
    { .type = OPTION_GROUP, .group = grouping_options },
    { 0 },
};

bool protocol_check(const struct protocol *protocol, const struct stage *stage, GError **error)
{
    static const char *const settled[] = { "protocol", "folds", "repeats" };

    for (size_t i = 0; protocol->folds_path && i < G_N_ELEMENTS(settled); i++)
        if (stage_given(stage, settled[i]))
            return fail_usage(error, "--folds-file settles the folds; leave out --%s", settled[i]);
    if (protocol->kind == PROTOCOL_LEAVE_ONE_OUT && stage_given(stage, "folds"))
        return fail_usage(error, "leave-one-out settles the number of folds; leave out --folds");
    if (protocol->kind == PROTOCOL_SHUFFLED && protocol->group)
        return fail_usage(error, "the shuffled protocol keeps no groups; leave out --group");
    return true;
}

void protocol_account_caution(struct protocol_account *account, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (!account->cautions)
        account->cautions = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(account->cautions, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void protocol_account_clear(struct protocol_account *account)
{
    g_clear_pointer(&account->description, g_free);
    g_clear_pointer(&account->cautions, g_ptr_array_unref);
}

static char *describe(const struct protocol_account *account, const struct protocol *protocol,
                      const struct units *units)
{
    GString *text = g_string_new(NULL);
    g_autofree char *margin = duration_describe(protocol->margin);

    if (protocol->folds_path)
        g_string_printf(text, "%zu folds from a file", account->folds);
    else if (protocol->kind == PROTOCOL_SHUFFLED)
        g_string_printf(text, "stratified %zu-fold on shuffled rows", account->folds);
    else if (units->kind == UNIT_STRETCH)
        g_string_printf(text, "%zu stretches of time held out in turn, with a margin of %s",
                        account->folds, margin);
    else if (account->folds == units->labelled)
        g_string_printf(text, "leave one %s out (%zu folds)", units_noun(units, false),
                        account->folds);
    else
        g_string_printf(text, "stratified %zu-fold%s%s", account->folds,
                        units->kind == UNIT_ROW ? "" : " on whole ",
                        units->kind == UNIT_ROW ? "" : units_noun(units, true));
    if (units->kind == UNIT_GROUP)
        g_string_append_printf(text, ", grouped by %s", protocol->group);
    if (account->repeats > 1)
        g_string_append_printf(text, ", repeated %zu times", account->repeats);
    return g_string_free(text, FALSE);
}

#define SEVERAL_FOLDS (NO_WORD - 1)

/* The one fold that holds a key's labelled rows, or SEVERAL_FOLDS, or NO_WORD if it has none. */
static uint32_t *find_homes(const uint32_t *keys, size_t key_count, const uint32_t *fold_of,
                            const uint32_t *classes, size_t rows)
{
    uint32_t *homes = g_new(uint32_t, key_count + 1);

    memset(homes, 0xff, (key_count + 1) * sizeof *homes);
    for (size_t row = 0; row < rows; row++) {
        if (classes[row] == NO_CLASS || keys[row] == NO_WORD)
            continue;

        uint32_t *home = &homes[keys[row]];

        *home = *home == NO_WORD || *home == fold_of[row] ? fold_of[row] : SEVERAL_FOLDS;
    }
    return homes;
}

static bool splits_any(const uint32_t *keys, size_t key_count, const struct partition *partition,
                       const uint32_t *classes)
{
    for (size_t repeat = 0; repeat < partition->repeats; repeat++) {
        g_autofree uint32_t *homes = find_homes(
            keys, key_count, partition_repeat(partition, repeat), classes, partition->rows);

        for (size_t key = 0; key < key_count; key++)
            if (homes[key] == SEVERAL_FOLDS)
                return true;
    }
    return false;
}

static void warn_of_leaks(struct protocol_account *account, const struct units *units,
                          const struct partition *partition, const uint32_t *classes)
{
    const struct roster *roster = units->roster;
    g_autofree uint32_t *participants = g_new0(uint32_t, partition->rows);

    for (size_t row = 0; row < partition->rows; row++)
        participants[row] = roster_at(roster, row)->keys[ORIGIN_PARTICIPANT];
    if (units->participants > 1 &&
        splits_any(participants, vocabulary_size(roster->values[ORIGIN_PARTICIPANT]), partition,
                   classes))
        protocol_account_caution(account, "The same participants are in training and in test, so "
                                          "these scores overstate what a new participant gets.");
    else if (splits_any(units->of_row, units->count, partition, classes))
        protocol_account_caution(account,
                                 "Rows of one %s are in training and in test, so these scores "
                                 "overstate what new data gets.",
                                 units_noun(units, false));
    else if (units->kind >= UNIT_VISIT && units->kind <= UNIT_STRETCH)
        protocol_account_caution(account, "%s, so these scores are not those of a new participant.",
                                 units->participants ? "There is one participant"
                                                     : "No participant is named");
    else if (units->kind == UNIT_ROW && units->participants == 0)
        protocol_account_caution(account,
                                 "Each row is taken to be a different case. If a column "
                                 "says which rows are one person's, name it with --group.");
    if (units->kind == UNIT_STRETCH && units->recordings > 1)
        protocol_account_caution(account, "Some classes are in one recording only, so recordings "
                                          "cannot be held out, and the learner may be telling "
                                          "them apart instead. Record each class twice.");
}

static void warn_of_lone_classes(struct protocol_account *account,
                                 const struct partition *partition, const uint32_t *classes,
                                 char *const *class_names)
{
    size_t count = g_strv_length((char **)class_names);
    g_autofree uint32_t *homes =
        find_homes(classes, count, partition->fold_of, classes, partition->rows);
    g_autoptr(GString) names = g_string_new(NULL);

    for (size_t label = 0; label < count; label++)
        if (homes[label] < SEVERAL_FOLDS)
            g_string_append_printf(names, "%s'%s'", names->len ? ", " : "", class_names[label]);
    if (names->len > 0)
        protocol_account_caution(account,
                                 "A class with all its rows in one fold is tested without having "
                                 "been learnt, and scores 0: %s.",
                                 names->str);
}

void protocol_explain(struct protocol_account *account, const struct protocol *protocol,
                      const struct split_rules *rules, const struct partition *partition,
                      const uint32_t *classes, char *const *class_names)
{
    const struct units *units = rules->units;
    bool one_each =
        !rules->shuffled && partition->folds[0] == units->labelled && units->kind != UNIT_STRETCH;

    account->name = protocol->folds_path ? "file"
                    : one_each           ? protocol_names[PROTOCOL_LEAVE_ONE_OUT]
                                         : protocol_names[protocol->kind];
    account->folds = partition->folds[0];
    account->repeats = partition->repeats;
    account->description = describe(account, protocol, units);
    warn_of_leaks(account, units, partition, classes);
    warn_of_lone_classes(account, partition, classes, class_names);
}
