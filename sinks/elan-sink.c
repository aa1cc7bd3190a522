/* One recording's episodes as an ELAN file, for review beside its video. */
#include "episode/elan.h"
#include "episode/input.h"
#include "text/duration.h"

struct elan_sink {
    struct episode_input input;
    const char *path, *media;
    int64_t offset;
    bool with_gaps;

    FILE *out;
    struct segment *segment;
    GArray *episodes, *gaps; /* struct elan_annotation */
    GStringChunk *reasons;
    bool started;
    int64_t first, zero, last; /* `zero` is the stream's time at the start of the media */
    size_t too_early;
};

static const struct option_spec options[] = {
    { .name = "output",
      .letter = 'o',
      .type = OPTION_PATH,
      .offset = offsetof(struct elan_sink, path),
      .help = "write to this .eaf file instead of standard output" },
    { .name = "media",
      .type = OPTION_PATH,
      .offset = offsetof(struct elan_sink, media),
      .help = "link this video or sound file" },
    { .name = "offset",
      .type = OPTION_DURATION,
      .offset = offsetof(struct elan_sink, offset),
      .min = -4e6,
      .max = 4e6,
      .help = "the video began this long after the recording" },
    { .name = "gaps",
      .type = OPTION_FLAG,
      .offset = offsetof(struct elan_sink, with_gaps),
      .help = "add a tier of the time that was not observed" },
    { .name = "episodes", .type = OPTION_GROUP, .group = episode_options },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct elan_sink *self = stage_state(stage);

    self->episodes = g_array_new(FALSE, FALSE, sizeof(struct elan_annotation));
    self->gaps = g_array_new(FALSE, FALSE, sizeof(struct elan_annotation));
    self->reasons = g_string_chunk_new(64);
    self->out = stage_open_file(stage, self->path, error);
    return self->out != NULL;
}

static void take_recording(void *stage, const struct segment *segment)
{
    struct elan_sink *self = stage_state(stage);

    if (self->segment)
        fail(&self->input.failure, "an ELAN file holds one recording, and the stream has "
                                   "several; export them one at a time");
    else
        self->segment = segment_copy(segment);
}

static void take_tick(void *stage, int64_t time)
{
    struct elan_sink *self = stage_state(stage);

    if (!self->started) {
        self->first = time;
        self->zero = time + self->offset;
    }
    self->started = true;
    self->last = time;
}

static void annotate(struct elan_sink *self, GArray *tier, int64_t start, int64_t end,
                     const char *value)
{
    struct elan_annotation added = { (MAX(start - self->zero, 0) + MILLISECOND / 2) / MILLISECOND,
                                     (MAX(end - self->zero, 0) + MILLISECOND / 2) / MILLISECOND,
                                     value };

    if (added.end > ELAN_LATEST)
        fail(&self->input.failure,
             "ELAN's times end 49 days after the start; export a shorter part");
    if (added.end > added.start && !self->input.failure)
        g_array_append_val(tier, added);
}

static void take_run(void *stage, const struct run *run)
{
    struct elan_sink *self = stage_state(stage);

    take_tick(stage, run->start);
    self->too_early += run->end <= self->zero;
    annotate(self, self->episodes, run->start, run->end, self->input.classes->pdata[run->class]);
}

/* A video runs on when the sensor's clock is set back. */
static void take_gap(void *stage, const struct gap *gap)
{
    struct elan_sink *self = stage_state(stage);

    take_tick(stage, gap->start);
    if (gap->end < gap->start)
        self->zero = gap->end - MIN(gap->start - self->zero, (ELAN_LATEST + 1) * MILLISECOND);
    else if (self->with_gaps)
        annotate(self, self->gaps, gap->start, gap->end,
                 g_string_chunk_insert_const(self->reasons, gap->reason));
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    static const struct episode_listener listener = { take_recording, take_run, take_gap,
                                                      take_tick };
    struct elan_sink *self = stage_state(stage);

    return episode_input_open(&self->input, stage, in, &listener, error);
}

static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    struct elan_sink *self = stage_state(stage);
    const char *origin = attributes_get(self->input.attributes, "found_in");
    const char *synthetic = attributes_get(self->input.attributes, "synthetic");
    bool dated = self->segment && self->segment->clock != CLOCK_KIND_RELATIVE;
    g_autoptr(GTree) properties = attributes_new();
    g_autofree char *name =
        g_strconcat(episodes_are_predicted(self->input.attributes) ? "model-labelled" : origin,
                    synthetic ? " (synthetic)" : "", failure ? " (partial)" : "", NULL);
    struct elan_tier tiers[] = { { name, self->episodes }, { "not observed", self->gaps } };

    if (self->episodes->len == 0) /* an empty tier would read as not yet coded */
        annotate(self, self->episodes, self->zero, self->last, "none");
    if (self->too_early > 0)
        stage_note(stage, "left out %zu episodes that ended before the video began",
                   self->too_early);
    attributes_set_real(properties, "lastUsedAnnotationId", self->episodes->len + self->gaps->len);
    attributes_set(properties, "partial", failure);
    elan_write(self->out, &(struct elan_document){
                              .date = dated ? self->first : 0,
                              .participant = self->segment ? self->segment->subject : NULL,
                              .media = self->media,
                              .properties = properties,
                              .tiers = tiers,
                              .tier_count = self->with_gaps ? 2 : 1,
                          });
    return true;
}

static void on_close(struct stage *stage)
{
    struct elan_sink *self = stage_state(stage);

    episode_input_clear(&self->input);
    segment_free(self->segment);
    g_clear_pointer(&self->episodes, g_array_unref);
    g_clear_pointer(&self->gaps, g_array_unref);
    g_clear_pointer(&self->reasons, g_string_chunk_free);
}

static const struct stage_spec spec = {
    .name = "elan-sink",
    .summary = "write episodes as an ELAN file, for review beside the video",
    .kind = STAGE_SINK,
    .options = options,
    .state_size = sizeof(struct elan_sink),
    .on_start = on_start,
    .on_header = on_header,
    .on_block = episode_on_block,
    EPISODE_FRAME_CALLBACKS,
    .on_end = on_end,
    .on_close = on_close,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
