/* Episodes as a page to read and print. */
#include <unistd.h>

#include "episode/input.h"
#include "evaluate/scorer.h"
#include "report/daily.h"
#include "report/evaluation_section.h"
#include "report/page.h"
#include "text/zone.h"

struct report_sink {
    struct episode_input input;
    const char *path, *folder, *zone;
    struct episode_report report;
    struct diary *diary;
    FILE *out;
    struct daily_pages *pages;
    struct scorer *scorer; /* of predictions that have labels */
    GError *unscored;      /* why they cannot be scored */
};

static const struct option_spec options[] = {
    { .name = "output",
      .letter = 'o',
      .type = OPTION_PATH,
      .offset = offsetof(struct report_sink, path),
      .help = "write the page to this file instead of standard output" },
    { .name = "daily",
      .type = OPTION_PATH,
      .offset = offsetof(struct report_sink, folder),
      .value = "FOLDER",
      .help = "write a page for each day into this folder, as the days pass" },
    { .name = "title",
      .type = OPTION_TEXT,
      .offset = offsetof(struct report_sink, report.title),
      .fallback = "Behaviour report",
      .help = "the page's heading" },
    { .name = "tz",
      .type = OPTION_TEXT,
      .offset = offsetof(struct report_sink, zone),
      .value = "ZONE",
      .help = "show Unix times in this zone, such as Europe/Paris" },
    { .name = "episodes", .type = OPTION_GROUP, .group = episode_options },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct report_sink *self = stage_state(stage);
    g_autoptr(GTimeZone) zone = self->zone ? zone_open(self->zone, error) : NULL;

    if (self->zone && !zone)
        return false;
    if (self->path && self->folder)
        return fail_usage(error, "give either -o or --daily");
    if (self->folder) {
        self->pages = daily_pages_open(self->folder, error);
        return self->pages != NULL;
    }
    if (!self->path && isatty(STDOUT_FILENO))
        return fail_usage(error, "writes a web page; name its file, as in -o report.html");
    self->out = stage_open_file(stage, self->path, error);
    return self->out != NULL;
}

static void take_recording(void *stage, const struct segment *segment)
{
    const struct report_sink *self = stage_state(stage);
    struct segment shown = *segment;

    if (self->zone && (segment->clock == CLOCK_KIND_UNIX || segment->zone))
        shown.zone = self->zone;
    diary_recording(self->diary, &shown);
}

static void after_entry(struct report_sink *self)
{
    GError **error = &self->input.failure;

    if (self->diary->overfull)
        fail(error, "more than %d days of recordings for one page; use --daily", DIARY_MAX_DAYS);
    else if (self->pages && !*error)
        daily_pages_turn(self->pages, &self->report, self->diary, error);
}

static void take_run(void *stage, const struct run *run)
{
    struct report_sink *self = stage_state(stage);

    diary_run(self->diary, run);
    after_entry(self);
}

static void take_gap(void *stage, const struct gap *gap)
{
    struct report_sink *self = stage_state(stage);

    diary_gap(self->diary, gap);
    after_entry(self);
}

static void take_tick(void *stage, int64_t time)
{
    struct report_sink *self = stage_state(stage);

    diary_tick(self->diary, time);
    after_entry(self);
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    static const struct episode_listener listener = { take_recording, take_run, take_gap,
                                                      take_tick };
    struct report_sink *self = stage_state(stage);

    if (!episode_input_open(&self->input, stage, in, &listener, error))
        return false;
    self->diary = diary_new(self->input.classes);
    self->report.header = in;
    self->report.classes = self->input.classes;
    self->scorer = self->pages ? NULL : scorer_new(in, "label", NULL, NULL);
    self->report.attributes = self->input.attributes;
    return true;
}

static bool on_idle(struct stage *stage, GError **error)
{
    const struct report_sink *self = stage_state(stage);

    return !self->pages || !self->diary ||
           (episode_on_idle(stage, error) &&
            daily_pages_save(self->pages, &self->report, self->diary, error));
}

static bool on_segment(struct stage *stage, const struct segment *segment, GError **error)
{
    const struct report_sink *self = stage_state(stage);

    if (self->scorer)
        scorer_segment(self->scorer, segment);
    return episode_on_segment(stage, segment, error);
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    struct report_sink *self = stage_state(stage);

    if (self->scorer && !self->unscored)
        scorer_add(self->scorer, in, &self->unscored);
    return episode_on_block(stage, in, error);
}

static void write_evaluation(struct report_sink *self)
{
    const char *background = self->input.background ? self->input.background[0] : "none";
    OWNED(evaluation) evaluation = NULL;

    if (!self->unscored)
        evaluation = scorer_finish(self->scorer, background, &self->unscored);
    if (evaluation)
        report_evaluation(self->out, evaluation);
    else
        page_small_print(self->out, "The predictions were not scored against the labels: %s.",
                         self->unscored->message);
}

static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    struct report_sink *self = stage_state(stage);

    if (self->pages)
        return daily_pages_finish(self->pages, &self->report, self->diary, failure, error);
    episode_report_begin(self->out, &self->report, self->diary->days, failure);
    episode_report_write(self->out, &self->report, self->diary->days);
    if (self->scorer && !failure)
        write_evaluation(self);
    page_end(self->out, self->report.header->provenance);
    return true;
}

static void on_close(struct stage *stage)
{
    struct report_sink *self = stage_state(stage);

    daily_pages_free(self->pages);
    scorer_free(self->scorer);
    g_clear_error(&self->unscored);
    diary_free(self->diary);
    episode_input_clear(&self->input);
}

static const struct stage_spec spec = {
    .name = "report-sink",
    .summary = "write episodes as a page to read and print",
    .kind = STAGE_SINK,
    .options = options,
    .state_size = sizeof(struct report_sink),
    .on_start = on_start,
    .on_header = on_header,
    .on_segment = on_segment,
    .on_block = on_block,
    .on_break = episode_on_break,
    .on_gap = episode_on_gap,
    .on_tick = episode_on_tick,
    .on_idle = on_idle,
    .on_end = on_end,
    .on_close = on_close,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
