/* A stage's life, from its command line to its exit status. */
#include <string.h>

#include "base/output_file.h"
#include "base/version.h"
#include "stage/describe.h"
#include "stage/progress.h"
#include "stage/runtime.h"
#include "stage/signals.h"

struct queries {
    bool help, version;
    int describe;
};

static const struct option_spec query_options[] = {
    { .name = "help",
      .letter = 'h',
      .type = OPTION_FLAG,
      .offset = offsetof(struct queries, help),
      .help = "show the options" },
    { .name = "version",
      .type = OPTION_FLAG,
      .offset = offsetof(struct queries, version),
      .help = "show the version" },
    { .name = "describe",
      .type = OPTION_CHOICE,
      .offset = offsetof(struct queries, describe),
      .choices = NAMES("json", "man", "bash"),
      .value = "FORM",
      .help = "print this stage's declaration, for programs" },
    { 0 },
};

void *stage_state(struct stage *stage)
{
    return stage->state;
}

bool stage_given(const struct stage *stage, const char *option)
{
    return options_given(stage->options, option);
}

const struct segment *stage_segment(const struct stage *stage)
{
    return stage->segment;
}

void stage_record(struct stage *stage, const char *name, const char *value)
{
    attributes_set(stage->provenance, name, value);
}

void stage_omit_provenance(struct stage *stage)
{
    g_tree_remove_all(stage->provenance);
}

void stage_note(struct stage *stage, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);

    g_autofree char *text = g_strdup_vprintf(format, arguments);

    va_end(arguments);
    for (char *at = text; *at; at++) /* messages quote data, which must not drive the terminal */
        if (g_ascii_iscntrl(*at) && *at != '\n')
            *at = '?';
    progress_clear();
    fprintf(stderr, "%s: %s\n", stage->spec->name, text);
}

void stage_progress(struct stage *stage, const char *activity, double done, double total)
{
    supervised_beat(stage->slot);
    progress_show(stage->spec->name, activity, done, total);
}

void stage_set_live(struct stage *stage)
{
    stage->live = true;
}

bool stage_running(const struct stage *stage)
{
    supervised_beat(stage->slot);
    return !stage->output_error && !signals_stop_request();
}

bool runtime_check_running(struct stage *stage, GError **error)
{
    supervised_beat(stage->slot);
    for (guint i = 0; i < stage->files->len; i++)
        output_file_check(stage->files->pdata[i], &stage->output_error);
    if (stage->output_error) {
        error_set(error, stage->output_error->code, "%s", stage->output_error->message);
        return false;
    }
    return !signals_stop_request() || stage->live ||
           fail(error, "stopped by SIG%s before the end of its work",
                sigabbrev_np(signals_stop_request()));
}

/* Returns whether the command line only asked about the stage. */
static bool answer(const struct stage *stage, const struct queries *queries)
{
    const struct stage_spec *spec = stage->spec;

    if (queries->help)
        describe_help(stdout, spec->name, spec->summary, stage->options);
    else if (queries->version)
        printf("%s (ethoduct) %s\n", spec->name, ETHODUCT_VERSION);
    else if (!stage_given(stage, "describe"))
        return false;
    else if (queries->describe == DESCRIBE_JSON)
        describe_json(stdout, spec, stage->options);
    else if (queries->describe == DESCRIBE_MAN)
        describe_man(stdout, spec->name, spec->summary, stage->options);
    else
        describe_bash(stdout, spec->name, stage->options);
    return true;
}

static bool run(struct stage *stage, GError **error)
{
    const struct stage_spec *spec = stage->spec;
    g_autofree char *record = options_record(stage->options);

    stage_record(stage, "stage", spec->name);
    stage_record(stage, "version", ETHODUCT_VERSION);
    stage_record(stage, "options", record);
    if (!options_check_required(stage->options, error) ||
        (spec->on_start && !spec->on_start(stage, error)))
        return false;
    supervised_start(stage);
    if (spec->kind != STAGE_SOURCE && !spec->several_inputs)
        return runtime_consume(stage, error);
    return spec->produce(stage, error) && runtime_check_running(stage, error);
}

static int report(struct stage *stage, const GError *error)
{
    supervised_fail(stage, error);
    if (!error || error->code == ERROR_CLOSED)
        return 0;
    if (stage->slot)
        progress_clear();
    else if (stage->failed_stage)
        stage_note(stage, "stopped because %s failed: %s", stage->failed_stage, error->message);
    else if (error->code == ERROR_USAGE)
        stage_note(stage, "%s (see %s --help)", error->message, stage->spec->name);
    else
        stage_note(stage, "%s", error->message);
    for (guint i = 0; i < stage->files->len; i++)
        if (output_file_partial(stage->files->pdata[i]))
            stage_note(stage, "the results so far are in %s",
                       output_file_partial(stage->files->pdata[i]));
    return error->code;
}

static void release(struct stage *stage)
{
    if (stage->spec->on_close)
        stage->spec->on_close(stage);
    g_ptr_array_unref(stage->files);
    g_array_unref(stage->options);
    g_free(stage->state);
    g_tree_unref(stage->provenance);
    segment_columns_free(stage->segment_columns);
    segment_free(stage->segment);
    header_free(stage->in);
    g_free(stage->failed_stage);
    stream_writer_free(stage->writer);
    links_close(&stage->links);
    table_view_free(stage->table);
    block_free(stage->pending);
    header_free(stage->out);
    g_clear_error(&stage->output_error);
    progress_clear();
}

int stage_main(const struct stage_spec *spec, int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    struct queries queries = { 0 };
    struct stage stage = {
        .spec = spec,
        .state = g_malloc0(spec->state_size),
        .options = options_new(),
        .provenance = attributes_new(),
        .files = g_ptr_array_new_with_free_func((GDestroyNotify)output_file_close),
    };

    options_bind(stage.options, spec->options, stage.state);
    links_bind(&stage.links, spec, stage.options);
    options_bind(stage.options, query_options, &queries);
    if (!options_parse(stage.options, argc, argv, &error) || !answer(&stage, &queries)) {
        signals_install(spec->kind == STAGE_SOURCE);
        links_plan(&stage, &error);
        if (!supervised_join(&stage, &error)) {
            release(&stage);
            return 0;
        }
        links_open_inputs(&stage.links, &error);
        runtime_open_output(&stage, &error); /* even bad usage is passed on, to fail later stages */
        if (!error)
            run(&stage, &error);
        supervised_fail(&stage, error); /* before any other stage can learn of it */
        runtime_close_output(&stage, &error);
    }

    int status = report(&stage, error);

    release(&stage);
    return status;
}
