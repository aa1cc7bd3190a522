/* Any CSV or ARFF table. */
#include "stage/watch.h"
#include "table/table_stream.h"

struct csv_src {
    const char *path;
    struct table_roles roles;
    int64_t heading_line;
};

#define FIELD(name) offsetof(struct csv_src, name)

static const struct option_spec options[] = {
    { .name = "FILE",
      .operand = true,
      .type = OPTION_PATH,
      .offset = FIELD(path),
      .help = "a CSV or ARFF file, gzipped or not; standard input by default" },
    { .name = "label",
      .type = OPTION_TEXT,
      .offset = FIELD(roles.label),
      .value = "COLUMN",
      .help = "the class to learn" },
    { .name = "subject",
      .type = OPTION_TEXT,
      .offset = FIELD(roles.subject),
      .value = "COLUMN",
      .help = "the column that names the participant" },
    { .name = "carry",
      .type = OPTION_TEXT,
      .offset = FIELD(roles.carried),
      .value = "A,B",
      .help = "columns that travel with their rows but are not learnt from" },
    { .name = "nominal",
      .type = OPTION_TEXT,
      .offset = FIELD(roles.nominal),
      .value = "A,B",
      .help = "columns to learn from as categories, whatever they look like" },
    { .name = "heading-line",
      .type = OPTION_INTEGER,
      .offset = FIELD(heading_line),
      .min = 0,
      .max = 10000,
      .help = "the line with the headings, or 0 if there is none" },
    { 0 },
};

static bool produce(struct stage *stage, GError **error)
{
    const struct csv_src *self = stage_state(stage);
    int64_t heading_line = stage_given(stage, "heading-line") ? self->heading_line : -1;

    if (!stage_check_not_terminal(self->path, "a CSV or ARFF file", error))
        return false;

    struct text_input *input = text_input_open(self->path, stage_watch(stage), error);
    OWNED(table) table = input ? table_open(input, heading_line, error) : NULL;

    if (!table || !table_stream_send(stage, table, &self->roles, error))
        return false;
    if (text_input_is_live(input))
        stage_set_live(stage);
    return true;
}

static const struct stage_spec spec = {
    .name = "csv-src",
    .summary = "read any CSV or ARFF table",
    .kind = STAGE_SOURCE,
    .produces = "table",
    .options = options,
    .state_size = sizeof(struct csv_src),
    .produce = produce,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
