#include "episode/input.h"

#include <string.h>

#include "stream/schema.h"
#include "text/duration.h"

/* The years 1830 to 2109. Within them no sum or difference of times overflows. */
#define LATEST_TIME (4400000000 * SECOND)

enum { LIVE_TICK_SECONDS = 5 };

static bool check_span(int64_t start, int64_t end, GError **error)
{
    return (MIN(start, end) > -LATEST_TIME && MAX(start, end) < LATEST_TIME) ||
           fail(error, "a time is missing, or outside the years 1830 to 2109");
}

static bool number_class(struct episode_input *input, const char *name, size_t *class,
                         GError **error)
{
    void *number = NULL;

    if (!name || (!input->ready_made && g_strv_contains((const char **)input->background, name))) {
        *class = name ? CLASS_BACKGROUND : CLASS_UNKNOWN;
        return true;
    }
    if (!g_hash_table_lookup_extended(input->class_numbers, name, NULL, &number)) {
        char *copy = g_strdup(name);

        number = GSIZE_TO_POINTER(input->classes->len);
        g_ptr_array_add(input->classes, copy);
        g_hash_table_insert(input->class_numbers, copy, number);
    }
    *class = GPOINTER_TO_SIZE(number);
    return *class < EPISODE_MAX_CLASSES ||
           fail(error, "more than %d classes; name a column of classes with --column",
                EPISODE_MAX_CLASSES);
}

static bool find_optional(const struct header *in, const char *name, enum column_type type,
                          size_t *column, GError **error)
{
    *column = NO_COLUMN;
    return header_find(in, name) == NO_COLUMN || header_require(in, name, type, column, error);
}

static bool open_ready_made(struct episode_input *input, struct stage *stage,
                            const struct header *in, GError **error)
{
    for (const struct option_spec *option = episode_rule_options; option->name; option++)
        if (stage_given(stage, option->name))
            return fail_usage(error, "the episodes have been found already; give --%s to bouts",
                              option->name);
    if (stage_given(stage, "column"))
        return fail_usage(error, "the episodes have been found already; leave --column out");
    return header_require(in, "t_end", COLUMN_TIME, &input->end, error) &&
           header_require(in, "class", COLUMN_TEXT, &input->class, error) &&
           header_require(in, "episode", COLUMN_I64, &input->episode, error);
}

/* The default rules mend a classifier's slips. A coder's labels are taken as they are. */
static struct episode_rules choose_rules(const struct episode_input *input, struct stage *stage)
{
    bool mend = strcmp(input->column, "predicted") == 0;

    return (struct episode_rules){
        .merge_gap = mend || stage_given(stage, "merge-gap") ? input->rules.merge_gap : 0,
        .min_length = mend || stage_given(stage, "min-length") ? input->rules.min_length : 0,
        .min_change = mend || stage_given(stage, "min-change") ? input->rules.min_change : 0,
    };
}

static void note_method(const struct episode_input *input)
{
    const struct episode_rules *rules = &input->sweep.finder.rules;

    attributes_set(input->attributes, "found_in", input->column);
    attributes_set_real(input->attributes, "merge_gap", seconds_of(rules->merge_gap));
    attributes_set_real(input->attributes, "min_length", seconds_of(rules->min_length));
    attributes_set_real(input->attributes, "min_change", seconds_of(rules->min_change));
}

static bool open_classified(struct episode_input *input, struct stage *stage,
                            const struct header *in, GError **error)
{
    double hop = attributes_get_real(in->attributes, "hop");

    if (header_find(in, input->column) == NO_COLUMN && !stage_given(stage, "column") &&
        !schema_accept(in->schema, NAMES("predictions"), error)) {
        if (header_find(in, "label") != NO_COLUMN)
            stage_note(stage, "for the episodes in the stream's own labels, add --column label");
        return false;
    }
    if (!header_require(in, input->column, COLUMN_TEXT, &input->class, error) ||
        !find_optional(in, "t_end", COLUMN_TIME, &input->end, error))
        return false;
    input->sweep.windows = input->end != NO_COLUMN;
    input->sweep.hop = hop > 0 && hop < 1e9 ? (int64_t)(hop * (double)SECOND + 0.5) : 0;
    input->sweep.max_step = input->max_step;
    input->sweep.finder.rules = choose_rules(input, stage);
    note_method(input);
    return true;
}

bool episode_input_open(struct episode_input *input, struct stage *stage, const struct header *in,
                        const struct episode_listener *listener, GError **error)
{
    size_t class;

    input->classes = g_ptr_array_new_with_free_func(g_free);
    input->attributes = attributes_copy(in->attributes);
    input->class_numbers = g_hash_table_new(g_str_hash, g_str_equal);
    input->ready_made = strcmp(in->schema, "episodes") == 0;
    input->sweep = (struct sweep){ .listener = listener, .context = stage };
    input->required = NO_COLUMN;
    if (!(input->ready_made ? open_ready_made : open_classified)(input, stage, in, error) ||
        !header_require(in, "t", COLUMN_TIME, &input->start, error) ||
        !find_optional(in, "subject", COLUMN_TEXT, &input->subject, error) ||
        !find_optional(in, "visit", COLUMN_TEXT, &input->visit, error) ||
        (input->required_column &&
         !header_require(in, input->required_column, COLUMN_TEXT, &input->required, error)))
        return false;
    for (char **name = in->columns[input->class].names; name && *name; name++)
        if (!number_class(input, *name, &class, error))
            return false;
    return true;
}

void episode_input_clear(struct episode_input *input)
{
    g_clear_pointer(&input->classes, g_ptr_array_unref);
    g_clear_pointer(&input->class_numbers, g_hash_table_unref);
    g_clear_pointer(&input->attributes, g_tree_unref);
    g_clear_error(&input->failure);
    segment_free(input->segment);
    episode_finder_clear(&input->sweep.finder);
}

bool episodes_are_predicted(GTree *attributes)
{
    const char *column = attributes_get(attributes, "found_in");

    return !column || strcmp(column, "predicted") == 0;
}

/* A recording is announced late, because a table names its participants in its rows. */
static void announce(struct episode_input *input)
{
    if (input->announced)
        return;
    input->announced = true;
    sweep_begin(&input->sweep, input->segment->rate);
    if (input->sweep.listener->recording)
        input->sweep.listener->recording(input->sweep.context, input->segment);
}

static void change_segment(struct episode_input *input, const struct segment *segment)
{
    struct segment *copy = segment_copy(segment);

    segment_free(input->segment);
    input->segment = copy;
    input->announced = false;
}

static void follow_names(struct episode_input *input, const struct block *in, size_t row)
{
    struct segment named = *input->segment;

    if (input->subject != NO_COLUMN)
        named.subject = block_text(in, input->subject, row);
    if (input->visit != NO_COLUMN)
        named.visit = block_text(in, input->visit, row);
    if (g_strcmp0(named.subject, input->segment->subject) != 0 ||
        g_strcmp0(named.visit, input->segment->visit) != 0) {
        sweep_break(&input->sweep);
        change_segment(input, &named);
    }
}

bool episode_input_row(struct episode_input *input, const struct block *in, size_t row,
                       GError **error)
{
    int64_t start = *block_i64(in, input->start, row);
    int64_t end = input->end == NO_COLUMN ? start : *block_i64(in, input->end, row);
    bool known = input->required == NO_COLUMN || block_text(in, input->required, row);
    const char *name = known ? block_text(in, input->class, row) : NULL;

    if (!check_span(start, end, error) || ((row == 0 || name != input->last_name) &&
                                           !number_class(input, name, &input->last_class, error)))
        return false;
    if (end < start || (input->ready_made && !name))
        return fail(error, "a row ends before it starts, or is an episode without a class");
    input->last_name = name;
    if (input->subject != NO_COLUMN || input->visit != NO_COLUMN)
        follow_names(input, in, row);
    announce(input);
    if (input->ready_made)
        input->sweep.listener->run(
            input->sweep.context,
            &(struct run){ start, end, input->last_class, *block_i64(in, input->episode, row) });
    else
        sweep_row(&input->sweep, start, end, input->last_class);
    return true;
}

static bool check_listener(struct stage *stage, GError **error)
{
    const struct episode_input *input = stage_state(stage);

    return !input->failure || fail(error, "%s", input->failure->message);
}

#define EACH_INPUT(input, stage)                                                                   \
    struct episode_input *input = stage_state(stage);                                              \
    input;                                                                                         \
    input = input->second

bool episode_on_segment(struct stage *stage, const struct segment *segment, GError **error)
{
    for (EACH_INPUT(input, stage))
        change_segment(input, segment);
    return true;
}

bool episode_on_block(struct stage *stage, const struct block *in, GError **error)
{
    struct episode_input *input = stage_state(stage);

    for (size_t row = 0; row < in->rows && !input->failure; row++)
        if (!episode_input_row(input, in, row, error))
            return false;
    return check_listener(stage, error);
}

bool episode_on_break(struct stage *stage, GError **error)
{
    for (EACH_INPUT(input, stage)) {
        announce(input);
        sweep_break(&input->sweep);
    }
    return check_listener(stage, error);
}

bool episode_on_gap(struct stage *stage, const struct gap *gap, GError **error)
{
    if (!check_span(gap->start, gap->end, error))
        return false;
    for (EACH_INPUT(input, stage))
        if (!input->ready_made)
            sweep_gap(&input->sweep, *gap);
        else if (input->sweep.listener->gap)
            input->sweep.listener->gap(stage, gap);
    return check_listener(stage, error);
}

bool episode_on_tick(struct stage *stage, int64_t time, GError **error)
{
    if (!check_span(time, time, error))
        return false;
    for (EACH_INPUT(input, stage)) {
        announce(input);
        if (!input->ready_made)
            sweep_tick(&input->sweep, time);
        else if (input->sweep.listener->tick)
            input->sweep.listener->tick(stage, time);
    }
    return check_listener(stage, error);
}

/* A replay ticks far more often than this by its own time, so only a live stream is affected. */
bool episode_on_idle(struct stage *stage, GError **error)
{
    struct episode_input *input = stage_state(stage);
    int64_t now = g_get_monotonic_time();

    if (!input->sweep.started || input->sweep.ticked != input->idle_tick || !input->idle_since) {
        input->idle_tick = input->sweep.ticked;
        input->idle_since = now;
    } else if (now - input->idle_since >= LIVE_TICK_SECONDS * G_USEC_PER_SEC) {
        sweep_tick(&input->sweep, input->sweep.now);
    }
    return check_listener(stage, error);
}
