/* Features of each window. */
#include <math.h>

#include "features/extractor.h"
#include "features/family.h"
#include "stage/stage.h"

enum { MAX_SIGNALS = 400, MAX_RATE = 10000 };

struct wvfeat {
    int set;
    struct window_shape shape;
    struct extractor *extractor;
    size_t time_column, samples_column, first_feature;
    float **columns;
    double last_start; /* seconds, or NaN after a break */
};

static const struct option_spec options[] = {
    { .name = "set",
      .type = OPTION_CHOICE,
      .offset = offsetof(struct wvfeat, set),
      .choices = feature_set_names,
      .fallback = "default",
      .help = "which features" },
    { 0 },
};

static bool read_shape(struct wvfeat *self, const struct header *in, GError **error)
{
    const struct column *samples = NULL;
    double rate = attributes_get_real(in->attributes, "rate");
    double hop = attributes_get_real(in->attributes, "hop") * rate;

    self->samples_column = header_find(in, "samples");
    if (self->samples_column != NO_COLUMN)
        samples = &in->columns[self->samples_column];
    if (!samples || samples->type != COLUMN_F32 || column_rank(samples) != 2 || !samples->names)
        return fail(error, "the windows need a column 'samples' of named signals, as window makes");
    if (!(rate >= 1 && rate <= MAX_RATE && hop >= 0.5 && hop <= INT32_MAX))
        return fail(error, "the windows need the attributes rate (1 to %d Hz) and hop", MAX_RATE);
    if (samples->shape[0] > MAX_SIGNALS)
        return fail(error, "%zu signals are over the limit of %d", samples->shape[0], MAX_SIGNALS);
    if (samples->shape[1] < FAMILY_MIN_LENGTH || samples->shape[1] > EXTRACTOR_MAX_LENGTH)
        return fail(error,
                    "a window needs %d to %d samples, not %zu; change window's length or --rate",
                    FAMILY_MIN_LENGTH, EXTRACTOR_MAX_LENGTH, samples->shape[1]);
    self->shape = (struct window_shape){ (const char *const *)samples->names, samples->shape[1],
                                         (size_t)llround(hop), rate };
    return header_require(in, "t", COLUMN_TIME, &self->time_column, error);
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    struct wvfeat *self = stage_state(stage);

    if (!read_shape(self, in, error))
        return false;
    self->extractor = extractor_new((size_t)self->set, self->shape);
    if (!self->extractor)
        return fail(error, "not enough memory for windows of %zu samples", self->shape.length);
    if (extractor_count(self->extractor) == 0)
        return fail(error, "--set %s needs a sensor: three signals whose names end in x, y and z",
                    feature_set_names[self->set]);
    header_keep_role(out, in, ROLE_CARRIED);
    self->first_feature = out->count;
    for (size_t i = 0; i < extractor_count(self->extractor); i++)
        header_add(out, (struct column){ .name = extractor_name(self->extractor, i),
                                         .type = COLUMN_F32,
                                         .role = ROLE_FEATURE });
    attributes_set(out->attributes, "features", feature_set_names[self->set]);
    self->columns = g_new(float *, extractor_count(self->extractor));
    self->last_start = NAN;
    return true;
}

/* A stage in between may have left windows out, without a gap. */
static bool follows_last(struct wvfeat *self, double start)
{
    double samples = (start - self->last_start) * self->shape.rate;

    self->last_start = start;
    return fabs(samples - (double)self->shape.hop) < 0.5;
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    struct wvfeat *self = stage_state(stage);
    struct block *out = stage_output(stage);

    for (size_t row = 0; row < in->rows && stage_running(stage); row += EXTRACTOR_MAX_WINDOWS) {
        size_t count = MIN(EXTRACTOR_MAX_WINDOWS, in->rows - row);
        size_t first = stage_add_rows(stage, count);
        bool follows[EXTRACTOR_MAX_WINDOWS];

        for (size_t i = 0; i < count; i++)
            follows[i] = follows_last(self, block_number(in, self->time_column, row + i, 0));
        for (size_t column = self->first_feature; column < out->header->count; column++)
            self->columns[column - self->first_feature] = block_f32(out, column, first);
        block_carry(out, first, in, row, count);
        extractor_run(self->extractor, block_f32(in, self->samples_column, row), follows, count,
                      self->columns);
    }
    return true;
}

static bool on_break(struct stage *stage, GError **error)
{
    ((struct wvfeat *)stage_state(stage))->last_start = NAN;
    return true;
}

static void on_close(struct stage *stage)
{
    struct wvfeat *self = stage_state(stage);

    extractor_free(self->extractor);
    g_free(self->columns);
}

static const struct stage_spec spec = {
    .name = "wvfeat",
    .summary = "compute the features of each window",
    .accepts = NAMES("windows"),
    .produces = "features",
    .options = options,
    .state_size = sizeof(struct wvfeat),
    .on_header = on_header,
    .on_block = on_block,
    .on_break = on_break,
    .on_close = on_close,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
