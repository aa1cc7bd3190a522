#include "model/collector.h"

#include <math.h>
#include <string.h>

#include "model/binding.h"

struct collector {
    const struct header *in;
    size_t label, group, time, end_time; /* columns, or NO_COLUMN */
    GArray *features;
    struct vocabulary *class_words, *group_words;
    uint32_t run;
    bool keeps_unlabelled, adds_to_model;

    size_t capacity;
    float **columns;
    uint32_t *value_counts;
    GArray *classes, *groups, *times, *end_times, *segment_of, *run_of;
    struct collection result;
};

static bool find_single(const struct header *in, const char *name, const char *mend, size_t *column,
                        GError **error)
{
    *column = header_find(in, name);
    if (*column == NO_COLUMN)
        return fail(error, "the %s stream has no column '%s'; %s", in->schema, name, mend);
    return in->columns[*column].width == 1 ||
           fail(error, "column '%s' must hold one value a row", name);
}

static size_t find_time(const struct header *in, const char *name)
{
    size_t column;

    return header_require(in, name, COLUMN_TIME, &column, NULL) ? column : NO_COLUMN;
}

static bool mark_ignored(const struct header *in, const char *list, bool *ignored, GError **error)
{
    g_auto(GStrv) patterns = g_strsplit(list ? list : "", ",", -1);

    for (char **pattern = patterns; *pattern; pattern++) {
        bool used = false;

        for (size_t i = 0; i < in->count; i++)
            if (g_pattern_match_simple(g_strstrip(*pattern), in->columns[i].name))
                used = ignored[i] = true;
        if (!used)
            return fail(error, "--ignore names '%s', but the stream has no such column", *pattern);
    }
    return true;
}

static bool choose_features(struct collector *self, const char *ignore, GError **error)
{
    const struct header *in = self->in;
    g_autofree bool *ignored = g_new0(bool, in->count);

    if (!mark_ignored(in, ignore, ignored, error))
        return false;
    for (size_t i = 0; i < in->count; i++) {
        const struct column *column = &in->columns[i];

        if (column->role != ROLE_FEATURE || ignored[i] || i == self->label || i == self->group)
            continue;
        if (self->features->len + column->width > DATASET_MAX_FEATURES)
            return fail(error, "there are more than %d features", DATASET_MAX_FEATURES);
        features_add(self->features, i, column, true);
        header_keep(self->result.header, in, i);
    }
    return true;
}

static bool adopt_features(struct collector *self, const struct header *trained, GError **error)
{
    GArray *features = bind_features(trained, self->in, error);

    if (!features)
        return false;
    g_array_unref(self->features);
    self->features = features;
    self->adds_to_model = true;
    for (size_t i = 0; i < trained->count; i++)
        header_add(self->result.header, trained->columns[i]);
    return true;
}

static bool choose_columns(struct collector *self, const struct collector_settings *settings,
                           GError **error)
{
    const struct header *in = self->in;
    const char *group = settings->group ? settings->group : "subject";

    self->time = find_time(in, "t");
    self->end_time = find_time(in, "t_end");
    self->group = NO_COLUMN;
    if (!find_single(in, settings->label ? settings->label : "label",
                     "add one with label FILE, or name the classes' column with --label",
                     &self->label, error))
        return false;
    self->class_words =
        vocabulary_new(settings->classes ? settings->classes : in->columns[self->label].names);
    if (settings->group || header_find(in, group) != NO_COLUMN) {
        if (!find_single(in, group, "--group needs one that it has", &self->group, error))
            return false;
        self->group_words = vocabulary_new(NULL);
    }
    if (settings->trained ? !adopt_features(self, settings->trained, error)
                          : !choose_features(self, settings->ignore, error))
        return false;
    self->columns = g_new0(float *, self->features->len);
    return self->features->len > 0 ||
           fail(error, "the %s stream has no features to learn from", in->schema);
}

struct collector *collector_new(const struct header *in, const struct collector_settings *settings,
                                GError **error)
{
    OWNED(collector) self = g_new0(struct collector, 1);

    self->in = in;
    self->keeps_unlabelled = settings->keeps_unlabelled;
    self->features = features_new();
    self->classes = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    self->groups = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    self->segment_of = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    self->run_of = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    self->times = g_array_new(FALSE, FALSE, sizeof(int64_t));
    self->end_times = g_array_new(FALSE, FALSE, sizeof(int64_t));
    self->result.header = header_derive(in, in->schema);
    self->result.segments = g_ptr_array_new_with_free_func((GDestroyNotify)segment_free);
    return choose_columns(self, settings, error) ? g_steal_pointer(&self) : NULL;
}

void collector_free(struct collector *collector)
{
    if (!collector)
        return;

    GArray *arrays[] = { collector->features, collector->classes, collector->groups,
                         collector->times,    collector->run_of,  collector->segment_of,
                         collector->end_times };

    for (size_t i = 0; collector->columns && i < collector->features->len; i++)
        g_free(collector->columns[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_free(collector->columns);
    g_free(collector->value_counts);
    vocabulary_free(collector->class_words);
    vocabulary_free(collector->group_words);
    header_free(collector->result.header);
    g_strfreev(collector->result.feature_names);
    g_strfreev(collector->result.class_names);
    g_strfreev(collector->result.group_names);
    g_ptr_array_unref(collector->result.segments);
    g_free(collector);
}

void collector_segment(struct collector *collector, const struct segment *segment)
{
    g_ptr_array_add(collector->result.segments, segment_copy(segment));
    collector_break(collector);
}

void collector_break(struct collector *collector)
{
    collector->run = collector->run_of->len;
}

static void append_time(GArray *times, const struct block *block, size_t column, size_t row)
{
    int64_t time = column == NO_COLUMN ? MISSING_INTEGER : *block_i64(block, column, row);

    g_array_append_val(times, time);
}

/* Takes all of a row but its features. False if it is left out. */
static bool take_row(struct collector *self, const struct block *block, size_t row)
{
    char buffer[NUMBER_TEXT_SIZE];
    uint32_t class = vocabulary_add(self->class_words, cell_text(block, self->label, row, buffer));
    uint32_t segment = MAX(self->result.segments->len, 1) - 1;

    self->result.unlabelled += class == NO_WORD;
    if (class == NO_WORD && !self->keeps_unlabelled) {
        collector_break(self);
        return false;
    }
    if (self->group_words) {
        const char *name = cell_text(block, self->group, row, buffer);
        uint32_t group = vocabulary_add(self->group_words, name ? name : "");

        g_array_append_val(self->groups, group);
    }
    g_array_append_val(self->classes, class);
    g_array_append_val(self->segment_of, segment);
    g_array_append_val(self->run_of, self->run);
    append_time(self->times, block, self->time, row);
    append_time(self->end_times, block, self->end_time, row);
    return true;
}

static bool make_room(struct collector *self, size_t rows, GError **error)
{
    size_t limit = MIN(DATASET_MAX_ROWS, COLLECTOR_MAX_CELLS / self->features->len);

    if (rows > limit)
        return fail(error, "with %u features the limit is %zu labelled rows; use fewer of either",
                    self->features->len, limit);
    if (rows <= self->capacity)
        return true;
    self->capacity = MIN(limit, rows + rows / 2);
    for (size_t i = 0; i < self->features->len; i++) {
        float *column = g_try_renew(float, self->columns[i], self->capacity);

        if (!column)
            return fail(error, "there is not enough memory for %zu rows", rows);
        self->columns[i] = column;
    }
    return true;
}

bool collector_add(struct collector *collector, const struct block *block, GError **error)
{
    g_autofree uint32_t *kept = g_new(uint32_t, block->rows);
    g_autofree float *buffer = g_new(float, block->rows);
    size_t first = collector->classes->len, count = 0;

    for (size_t row = 0; row < block->rows; row++)
        if (take_row(collector, block, row))
            kept[count++] = (uint32_t)row;
    if (vocabulary_size(collector->class_words) > DATASET_MAX_CLASSES)
        return fail(error, "column '%s' has more than %d classes; is it the right column?",
                    collector->in->columns[collector->label].name, DATASET_MAX_CLASSES);
    if (!make_room(collector, first + count, error))
        return false;
    for (size_t i = 0; i < collector->features->len; i++) {
        struct feature *feature = &g_array_index(collector->features, struct feature, i);
        const float *values = feature_read(feature, block, buffer);

        if (feature->values && vocabulary_size(feature->values) > DATASET_MAX_VALUES)
            return fail(error,
                        "column '%s' has more than %d different texts; leave it out with --ignore",
                        collector->in->columns[feature->column].name, DATASET_MAX_VALUES);
        for (size_t j = 0; j < count; j++)
            collector->columns[i][first + j] = isfinite(values[kept[j]]) ? values[kept[j]] : NAN;
    }
    return true;
}

static char **sort_words(const struct vocabulary *words, GArray *numbers)
{
    g_autofree uint32_t *places = NULL;
    char **names = vocabulary_sorted(words, &places);

    for (guint i = 0; i < numbers->len; i++)
        if (g_array_index(numbers, uint32_t, i) != NO_WORD)
            g_array_index(numbers, uint32_t, i) = places[g_array_index(numbers, uint32_t, i)];
    return names;
}

static void finish_features(struct collector *self)
{
    struct column *column = self->result.header->columns;

    self->value_counts = g_new0(uint32_t, self->features->len);
    self->result.feature_names = g_new0(char *, self->features->len + 1);
    for (size_t i = 0; i < self->features->len; i++) {
        const struct feature *feature = &g_array_index(self->features, struct feature, i);
        g_autofree uint32_t *places = NULL;

        column += i > 0 && feature->element == 0;
        self->result.feature_names[i] = column_element_name(column, feature->element);
        if (!feature->values)
            continue;
        g_strfreev(column->names);
        column->names = vocabulary_sorted(feature->values, &places);
        self->value_counts[i] = (uint32_t)vocabulary_size(feature->values);
        for (float *value = self->columns[i]; value < self->columns[i] + self->classes->len;
             value++)
            *value = isnan(*value) ? NAN : (float)places[(size_t)*value];
    }
}

static bool check_learnable(const struct collection *all, GError **error)
{
    const struct dataset *data = &all->data;
    uint32_t first = NO_WORD, last = 0;

    for (size_t row = 0; row < data->row_count; row++) {
        first = MIN(first, data->classes[row]);
        last = data->classes[row] == NO_WORD ? last : MAX(last, data->classes[row]);
    }
    if (first == last)
        return fail(error, "every labelled row has the class '%s'; learning needs at least two",
                    all->class_names[first]);
    for (size_t i = 0; i < data->feature_count; i++)
        if (memcmp(data->columns[i], data->columns[i] + 1, (data->row_count - 1) * sizeof(float)) !=
            0)
            return true;
    return fail(error, "every feature is constant or empty, so there is nothing to learn from");
}

const struct collection *collector_finish(struct collector *collector, GError **error)
{
    struct collection *all = &collector->result;

    if (collector->classes->len == (collector->keeps_unlabelled ? all->unlabelled : 0)) {
        if (all->unlabelled)
            fail(error, "none of the %zu rows has a class in column '%s'", all->unlabelled,
                 collector->in->columns[collector->label].name);
        else
            fail(error, "the stream has no rows to learn from");
        return NULL;
    }
    finish_features(collector);
    all->class_names = sort_words(collector->class_words, collector->classes);
    all->data = (struct dataset){
        .row_count = collector->classes->len,
        .feature_count = collector->features->len,
        .columns = (const float *const *)collector->columns,
        .value_counts = collector->value_counts,
        .class_count = vocabulary_size(collector->class_words),
        .classes = (const void *)collector->classes->data,
    };
    if (collector->group_words) {
        all->group_column = collector->in->columns[collector->group].name;
        all->group_names = sort_words(collector->group_words, collector->groups);
        all->data.group_count = vocabulary_size(collector->group_words);
        all->data.groups = (const void *)collector->groups->data;
    }
    all->times = (const void *)collector->times->data;
    all->end_times = (const void *)collector->end_times->data;
    all->segment_of = (const void *)collector->segment_of->data;
    all->run_of = (const void *)collector->run_of->data;
    return collector->adds_to_model || check_learnable(all, error) ? all : NULL;
}
