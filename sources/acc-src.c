/* Accelerometer exports as samples in g. */
#include <errno.h>
#include <unistd.h>

#include "device/export.h"
#include "live/feed.h"
#include "stage/watch.h"

struct acc_src {
    char **paths;
    const char *member;
    const char *name_pattern;
    struct capture_options capture;
    struct feed feed;
    GRegex *names;
};

static const struct option_spec options[] = {
    { .name = "FILE",
      .operand = true,
      .type = OPTION_PATHS,
      .offset = offsetof(struct acc_src, paths),
      .unrecorded = true,
      .help =
          "a CSV export (gzipped or not), or an app's folder or zip; standard input by default" },
    { .type = OPTION_GROUP,
      .group = capture_option_specs,
      .offset = offsetof(struct acc_src, capture) },
    { .name = "names",
      .type = OPTION_TEXT,
      .offset = offsetof(struct acc_src, name_pattern),
      .value = "REGEX",
      .help = "find the subject in each path as this pattern's first group, and the visit as its "
              "second" },
    { .name = "member",
      .type = OPTION_TEXT,
      .offset = offsetof(struct acc_src, member),
      .value = "NAME",
      .help = "the file to read within a folder or zip" },
    { .type = OPTION_GROUP, .group = feed_options, .offset = offsetof(struct acc_src, feed) },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct acc_src *self = stage_state(stage);
    g_autoptr(GError) fault = NULL;

    if (!capture_options_check(&self->capture, error))
        return false;
    if (self->name_pattern) {
        self->names = g_regex_new(self->name_pattern, G_REGEX_RAW, 0, &fault);
        if (!self->names || g_regex_get_capture_count(self->names) == 0)
            return fail_usage(error, "--names: %s",
                              fault ? fault->message : "put the subject's part in brackets");
    }
    for (char **path = self->paths; path && *path; path++)
        if (strcmp(*path, "-") != 0 && access(*path, R_OK) != 0)
            return fail(error, "cannot open %s: %s", *path, g_strerror(errno));
    return stage_check_not_terminal(self->paths ? *self->paths : NULL,
                                    "an accelerometer's CSV export", error);
}

static bool on_waiting(void *stage)
{
    feed_idle(&((struct acc_src *)stage_state(stage))->feed);
    return stage_running(stage);
}

static bool send_capture(struct stage *stage, struct capture *capture, struct segment names,
                         GError **error)
{
    struct acc_src *self = stage_state(stage);
    bool is_live =
        !(self->paths && self->paths[1]) && text_input_trickles(csv_reader_input(capture->reader));
    bool sent = is_live ? feed_capture(&self->feed, capture, names, error)
                        : relay_capture(stage, capture, names, error);

    stage_note_cut_line(stage, csv_reader_name(capture->reader), capture->cut_line);
    return sent;
}

static bool relay_file(struct stage *stage, const char *path, GError **error)
{
    const struct acc_src *self = stage_state(stage);
    struct input_watch watch = { on_waiting, stage_watch(stage).progress, stage };
    struct segment names = { .subject = self->capture.subject, .visit = self->capture.visit };
    g_autoptr(GMatchInfo) match = NULL;

    if (self->names && !g_regex_match(self->names, path, 0, &match))
        return fail(error, "--names does not match the path %s", path);

    g_auto(GStrv) groups = match ? g_match_info_fetch_all(match) : NULL;
    OWNED(capture) capture = export_open(path, self->member, self->capture, watch, error);

    if (!capture)
        return false;
    if (groups && groups[1] && !names.subject)
        names.subject = groups[1];
    if (groups && groups[1] && !names.visit)
        names.visit = groups[2];
    names.source = csv_reader_name(capture->reader);
    if (!names.visit && self->paths && self->paths[1])
        names.visit = path; /* so that sinks can tell the recordings apart */
    return send_capture(stage, capture, names, error);
}

static bool produce(struct stage *stage, GError **error)
{
    struct acc_src *self = stage_state(stage);
    const char *const *paths = self->paths ? (const char *const *)self->paths : NAMES("-");

    self->feed.relay.stage = stage;
    for (; *paths && stage_running(stage); paths++)
        if (!relay_file(stage, *paths, error))
            return false;
    return true;
}

static void on_close(struct stage *stage)
{
    g_clear_pointer(&((struct acc_src *)stage_state(stage))->names, g_regex_unref);
}

static const struct stage_spec spec = {
    .name = "acc-src",
    .summary = "read accelerometer exports as samples in g",
    .kind = STAGE_SOURCE,
    .produces = "samples",
    .options = options,
    .state_size = sizeof(struct acc_src),
    .on_start = on_start,
    .produce = produce,
    .on_close = on_close,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
