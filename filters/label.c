/* Attaches a human coder's labels to rows, by their time. */
#include "coding/placement.h"
#include "stage/stage.h"

struct label {
    const char *path;
    bool beside;
    struct coding_options reading;
    struct placement_options placing;

    size_t time, time_end;  /* the input's columns */
    size_t label, episodes; /* the output's */
    struct coding *coding;
    struct placement *placement; /* of the current recording, from its first row on */
    int64_t first, last;
};

#define FIELD(name) offsetof(struct label, name)

static const struct option_spec options[] = {
    { .name = "FILE",
      .operand = true,
      .required = true,
      .type = OPTION_PATH,
      .offset = FIELD(path),
      .help = "a table of intervals, an ELAN file, a BORIS export or Goodwin et al.'s XML" },
    { .name = "beside",
      .type = OPTION_FLAG,
      .offset = FIELD(beside),
      .help = "each recording has its own FILE, in its folder" },
    { .name = "origin",
      .type = OPTION_TEXT,
      .offset = FIELD(placing.origin),
      .value = "WHEN",
      .help =
          "when the coded video began: 'first' for the recording's first row, or a date and time" },
    { .name = "offset",
      .type = OPTION_DURATION,
      .offset = FIELD(placing.offset),
      .help = "add this to the coder's times" },
    { .name = "tz",
      .type = OPTION_TEXT,
      .offset = FIELD(placing.zone),
      .value = "ZONE",
      .help = "the zone of the coder's dates, if not the recording's" },
    { .name = "date-order",
      .type = OPTION_CHOICE,
      .offset = FIELD(reading.date_order),
      .value = "ORDER",
      .choices = date_order_names,
      .help = "whether 01/02/2024 has the day or the month first" },
    { .name = "tier",
      .type = OPTION_TEXTS,
      .offset = FIELD(reading.tiers),
      .value = "NAME",
      .help = "the ELAN tier or BORIS subject to use" },
    { .name = "unlabelled",
      .type = OPTION_TEXT,
      .offset = FIELD(placing.unlabelled),
      .value = "LABEL",
      .fallback = "none",
      .help = "the label of the time between intervals; '' leaves it missing" },
    { .name = "partial",
      .type = OPTION_FLAG,
      .offset = FIELD(placing.partial),
      .help = "the time before the first interval and after the last was not coded" },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct label *self = stage_state(stage);

    if (!self->beside)
        self->coding = coding_read(self->path, &self->reading, error);
    return self->beside || self->coding;
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    struct label *self = stage_state(stage);

    for (size_t i = 0; i < in->count; i++)
        if (!g_strv_contains(NAMES("label", "coded_episodes"), in->columns[i].name))
            header_keep(out, in, i);
    self->label = header_add(out, (struct column){ .name = "label", .type = COLUMN_TEXT });
    self->episodes =
        header_add(out, (struct column){ .name = "coded_episodes", .type = COLUMN_I64 });
    return header_require(in, "t", COLUMN_TIME, &self->time, error) &&
           header_require(in, header_find(in, "t_end") == NO_COLUMN ? "t" : "t_end", COLUMN_TIME,
                          &self->time_end, error);
}

static bool begin_recording(struct stage *stage, int64_t time, GError **error)
{
    struct label *self = stage_state(stage);
    const struct segment *segment = stage_segment(stage);

    if (self->beside) {
        g_autofree char *folder = g_path_get_dirname(segment->source ? segment->source : "");
        g_autofree char *path = g_build_filename(folder, self->path, NULL);

        coding_free(self->coding);
        self->coding = coding_read(path, &self->reading, error);
    }
    self->first = self->last = time;
    if (self->coding)
        self->placement = placement_new(self->coding, segment, time, &self->placing, error);
    return self->placement != NULL;
}

static bool end_recording(struct label *self, GError **error)
{
    bool is_met =
        !self->placement || placement_check(self->placement, self->first, self->last, error);

    g_clear_pointer(&self->placement, placement_free);
    return is_met;
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    struct label *self = stage_state(stage);
    const int64_t *starts = block_i64(in, self->time, 0), *ends = block_i64(in, self->time_end, 0);
    struct block *out = stage_output(stage);

    for (size_t row = 0; row < in->rows && !self->placement; row++)
        if (starts[row] != MISSING_INTEGER && !begin_recording(stage, starts[row], error))
            return false;

    size_t first = stage_add_rows(stage, in->rows);

    block_carry(out, first, in, 0, in->rows);
    for (size_t row = 0; row < in->rows; row++) {
        int64_t start = starts[row], end = MAX(start, ends[row]);

        if (start == MISSING_INTEGER)
            continue;
        block_set_text(out, self->label, first + row, placement_label(self->placement, start, end));
        *block_i64(out, self->episodes, first + row) = placement_episodes(self->placement, start);
        self->first = MIN(self->first, start);
        self->last = MAX(self->last, end);
    }
    return true;
}

static bool on_segment(struct stage *stage, const struct segment *segment, GError **error)
{
    if (!end_recording(stage_state(stage), error))
        return false;
    stage_emit_segment(stage, segment);
    return true;
}

static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    return end_recording(stage_state(stage), error);
}

static void on_close(struct stage *stage)
{
    coding_free(((struct label *)stage_state(stage))->coding);
}

static const struct stage_spec spec = {
    .name = "label",
    .summary = "attach a human coder's labels to rows, by their time",
    .options = options,
    .state_size = sizeof(struct label),
    .on_start = on_start,
    .on_header = on_header,
    .on_block = on_block,
    .on_segment = on_segment,
    .on_end = on_end,
    .on_close = on_close,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
