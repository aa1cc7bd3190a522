#include "evaluate/experiment.h"

#include "evaluate/cross_validation.h"
#include "evaluate/fold_file.h"
#include "text/duration.h"

_Static_assert(NO_CLASS == NO_WORD, "the collector marks rows without a label");

static bool check_smoothing(const struct header *in, const struct protocol *protocol,
                            GError **error)
{
    if (protocol->kind == PROTOCOL_SHUFFLED)
        return fail_usage(error, "shuffled rows have no order to smooth along; leave out --smooth");
    return smoothing_suits(in) ||
           fail_usage(error,
                      "--smooth needs rows that were cut by window, and this %s stream's were not",
                      in->schema);
}

struct experiment *experiment_new(const struct header *in, struct collector_settings columns,
                                  const struct protocol *protocol,
                                  const struct smoothing *smoothing, GError **error)
{
    if (smoothing->asked && !check_smoothing(in, protocol, error))
        return NULL;

    OWNED(experiment) self = g_new0(struct experiment, 1);

    columns.group = protocol->group;
    self->protocol = protocol;
    self->smoothing = smoothing;
    self->label_column = columns.keeps_unlabelled ? NO_COLUMN : header_find(in, columns.label);
    self->collector = collector_new(in, &columns, error);
    self->roster = self->collector ? roster_new(in, protocol->group, error) : NULL;
    return self->roster ? g_steal_pointer(&self) : NULL;
}

void experiment_free(struct experiment *experiment)
{
    if (!experiment)
        return;
    protocol_account_clear(&experiment->account);
    partition_free(experiment->partition);
    units_free(experiment->units);
    roster_free(experiment->roster);
    collector_free(experiment->collector);
    g_free(experiment);
}

void experiment_segment(struct experiment *experiment, const struct segment *segment)
{
    collector_segment(experiment->collector, segment);
    roster_segment(experiment->roster, segment);
}

void experiment_break(struct experiment *experiment)
{
    collector_break(experiment->collector);
    roster_break(experiment->roster);
}

bool experiment_add(struct experiment *experiment, const struct block *block, GError **error)
{
    size_t label = experiment->label_column;
    char buffer[NUMBER_TEXT_SIZE];

    for (size_t row = 0; row < block->rows; row++)
        if (label == NO_COLUMN || cell_text(block, label, row, buffer))
            roster_add(experiment->roster, block, row);
        else
            roster_break(experiment->roster);
    return collector_add(experiment->collector, block, error);
}

bool experiment_gather(struct experiment *experiment, GError **error)
{
    const struct protocol *protocol = experiment->protocol;

    experiment->collection = collector_finish(experiment->collector, error);
    if (!experiment->collection)
        return false;

    const struct dataset *data = &experiment->collection->data;

    experiment->units = units_new(experiment->roster, data->classes, data->class_count,
                                  protocol->folds ? (size_t)protocol->folds : DEFAULT_FOLDS, error);
    experiment->rules = (struct split_rules){
        .units = experiment->units,
        .shuffled = protocol->kind == PROTOCOL_SHUFFLED,
        .margin = seconds_of(protocol->margin),
    };
    return experiment->units != NULL;
}

static void mention_smoothing(struct protocol_account *account, const struct smoothing *smoothing)
{
    g_autofree char *folds = account->description, *how = smoothing_describe(smoothing);

    account->description = g_strconcat(folds, ", ", how, NULL);
}

bool experiment_split(struct experiment *experiment, const struct learner_settings *settings,
                      GError **error)
{
    const struct protocol *protocol = experiment->protocol;
    struct method method = experiment_method(experiment, settings);
    size_t rows = method.data->row_count;

    experiment->partition = protocol->folds_path
                                ? fold_file_read(protocol->folds_path, error)
                                : partition_new(rows, (size_t)protocol->repeats, error);
    if (!experiment->partition)
        return false;
    if (experiment->partition->rows != rows)
        return fail(error, "%s has folds for %zu rows, but the stream has %zu",
                    protocol->folds_path, experiment->partition->rows, rows);
    if (!protocol->folds_path) {
        experiment->folds =
            protocol->kind == PROTOCOL_LEAVE_ONE_OUT ? rows : (size_t)protocol->folds;
        partition_deal(experiment->partition, &method, experiment->folds);
    }
    protocol_explain(&experiment->account, protocol, &experiment->rules, experiment->partition,
                     method.data->classes, experiment->collection->class_names);
    if (experiment->smoothing->asked)
        mention_smoothing(&experiment->account, experiment->smoothing);
    return true;
}
