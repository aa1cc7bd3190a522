/* A model's agreement with a human coder, by window and by episode. */
#include "episode/agreement.h"
#include "evaluate/scorer.h"
#include "text/grid.h"

struct agree_sink {
    struct agreement agreement;
    const char *path;
    bool json;
    FILE *out;
    struct scorer *scorer;
};

static const struct option_spec options[] = {
    OUTPUT_OPTION(offsetof(struct agree_sink, path)),
    { .name = "json",
      .type = OPTION_FLAG,
      .offset = offsetof(struct agree_sink, json),
      .help = "write JSON instead of tables" },
    { .name = "rules", .type = OPTION_GROUP, .group = episode_rule_options },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct agree_sink *self = stage_state(stage);

    self->out = stage_open_file(stage, self->path, error);
    return self->out != NULL;
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    struct agree_sink *self = stage_state(stage);

    if (header_find(in, "label") == NO_COLUMN)
        return fail(error,
                    "the predictions have no labels to agree with; put label FILE before it");
    self->scorer = scorer_new(in, "label", NULL, error);
    return self->scorer && agreement_open(&self->agreement, stage, in, error);
}

static bool on_segment(struct stage *stage, const struct segment *segment, GError **error)
{
    scorer_segment(((struct agree_sink *)stage_state(stage))->scorer, segment);
    return episode_on_segment(stage, segment, error);
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    struct agree_sink *self = stage_state(stage);

    return scorer_add(self->scorer, in, error) && agreement_add(&self->agreement, in, error);
}

static json_t *windows_to_json(const struct evaluation *windows)
{
    g_autofree char *text = NULL;
    size_t size;
    FILE *memory = open_memstream(&text, &size);

    evaluation_write_json(memory, windows);
    fclose(memory);
    return json_loads(text, 0, NULL);
}

static void write_json(const struct agree_sink *self, const struct evaluation *windows,
                       const char *failure)
{
    json_t *results =
        json_pack("{s:s*,s:o,s:o}", "partial", failure, "episodes",
                  agreement_to_json(&self->agreement), "windows", windows_to_json(windows));

    json_dumpf(results, self->out, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    fputc('\n', self->out);
    json_decref(results);
}

static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    struct agree_sink *self = stage_state(stage);
    char **background = self->agreement.detected.background;
    OWNED(evaluation) windows =
        scorer_finish(self->scorer, background[1] ? "" : *background, error);

    if (!windows)
        return false;
    agreement_finish(&self->agreement);
    if (self->json) {
        write_json(self, windows, failure);
        return true;
    }
    if (failure)
        text_paragraph(self->out, "PARTIAL: %s", failure);
    fputs("BY WINDOW\n\n", self->out);
    evaluation_write_text(self->out, windows);
    fputs("\nBY EPISODE\n\n", self->out);
    agreement_write_text(self->out, &self->agreement);
    return true;
}

static void on_close(struct stage *stage)
{
    struct agree_sink *self = stage_state(stage);

    agreement_clear(&self->agreement);
    scorer_free(self->scorer);
}

static const struct stage_spec spec = {
    .name = "agree-sink",
    .summary = "score predictions against a coder's labels, by window and by episode",
    .kind = STAGE_SINK,
    .accepts = NAMES("predictions"),
    .options = options,
    .state_size = sizeof(struct agree_sink),
    .on_start = on_start,
    .on_header = on_header,
    .on_segment = on_segment,
    .on_block = on_block,
    .on_break = episode_on_break,
    .on_gap = episode_on_gap,
    .on_tick = episode_on_tick,
    .on_end = on_end,
    .on_close = on_close,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
