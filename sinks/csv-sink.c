/* Any stream's rows as CSV. */
#include <unistd.h>

#include "stage/stage.h"
#include "stage/table_view.h"
#include "text/csv_write.h"

enum { TABLE_NEVER, TABLE_ON_TERMINAL, TABLE_ALWAYS };

struct csv_sink {
    const char *path;
    const char *column_list;
    int table;
    FILE *out;
    struct table_view *view; /* instead of CSV */
    GArray *columns;         /* size_t */
};

static const struct option_spec options[] = {
    OUTPUT_OPTION(offsetof(struct csv_sink, path)),
    { .name = "columns",
      .type = OPTION_TEXT,
      .offset = offsetof(struct csv_sink, column_list),
      .value = "A,B",
      .help = "write only these columns, in this order" },
    { .name = "table",
      .type = OPTION_CHOICE,
      .offset = offsetof(struct csv_sink, table),
      .choices = NAMES("never", "terminal", "always"),
      .fallback = "never",
      .value = "WHEN",
      .help = "when to show a table for people, with dates and gaps, instead of CSV" },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct csv_sink *self = stage_state(stage);
    bool on_terminal = !self->path && isatty(STDOUT_FILENO);

    self->out = stage_open_file(stage, self->path, error);
    if (self->out && !self->column_list &&
        (self->table == TABLE_ALWAYS || (self->table == TABLE_ON_TERMINAL && on_terminal)))
        self->view = table_view_new(self->out, on_terminal);
    return self->out != NULL;
}

/* False if the output is CSV. */
static bool show(struct stage *stage, struct frame frame)
{
    const struct csv_sink *self = stage_state(stage);

    if (self->view)
        table_view_show(self->view, &frame);
    return self->view != NULL;
}

static bool on_segment(struct stage *stage, const struct segment *segment, GError **error)
{
    show(stage, (struct frame){ FRAME_SEGMENT, .segment = segment });
    return true;
}

static bool on_gap(struct stage *stage, const struct gap *gap, GError **error)
{
    show(stage, (struct frame){ FRAME_GAP, .gap = *gap });
    return true;
}

static bool choose_columns(struct csv_sink *self, const struct header *in, GError **error)
{
    g_auto(GStrv) names = g_strsplit(self->column_list ? self->column_list : "", ",", -1);

    self->columns = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < (*names ? g_strv_length(names) : in->count); i++) {
        size_t column = *names ? header_find(in, g_strstrip(names[i])) : i;

        if (column == NO_COLUMN)
            return fail(error, "the %s stream has no column '%s'", in->schema, names[i]);
        g_array_append_val(self->columns, column);
    }
    return true;
}

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    struct csv_sink *self = stage_state(stage);

    if (show(stage, (struct frame){ FRAME_HEADER, .header = in }))
        return true;
    if (!choose_columns(self, in, error))
        return false;
    for (size_t i = 0; i < self->columns->len; i++) {
        const struct column *column = &in->columns[g_array_index(self->columns, size_t, i)];

        for (size_t element = 0; element < column->width; element++) {
            g_autofree char *name = column_element_name(column, element);

            fputs(i + element > 0 ? "," : "", self->out);
            csv_write_text(self->out, name);
        }
    }
    fputc('\n', self->out);
    return true;
}

static void write_cells(FILE *out, const struct block *in, size_t column, size_t row)
{
    char text[NUMBER_TEXT_SIZE];

    if (in->header->columns[column].type == COLUMN_TEXT) {
        if (block_text(in, column, row))
            csv_write_text(out, block_text(in, column, row));
        return;
    }
    for (size_t element = 0; element < in->header->columns[column].width; element++) {
        if (element > 0)
            putc_unlocked(',', out);
        fwrite_unlocked(text, 1, block_format_number(in, column, row, element, text), out);
    }
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    const struct csv_sink *self = stage_state(stage);

    if (show(stage, (struct frame){ FRAME_BLOCK, .block = in }))
        return true;
    for (size_t row = 0; row < in->rows; row++)
        for (size_t i = 0; i < self->columns->len; i++) {
            write_cells(self->out, in, g_array_index(self->columns, size_t, i), row);
            putc_unlocked(i + 1 < self->columns->len ? ',' : '\n', self->out);
        }
    return true;
}

/* The mark is in the text because a shell's redirection leaves no other trace. */
static bool on_end(struct stage *stage, const char *failure, GError **error)
{
    const struct csv_sink *self = stage_state(stage);

    if (failure) {
        g_autofree char *mark = g_strconcat(CSV_PARTIAL_MARK, " ", failure, NULL);

        fprintf(self->out, "%s\n", g_strdelimit(mark, ",;\t\"\r\n", ' '));
    }
    return true;
}

static void on_close(struct stage *stage)
{
    struct csv_sink *self = stage_state(stage);

    g_clear_pointer(&self->columns, g_array_unref);
    table_view_free(self->view);
}

static const struct stage_spec spec = {
    .name = "csv-sink",
    .summary = "write a stream's rows as CSV",
    .kind = STAGE_SINK,
    .options = options,
    .state_size = sizeof(struct csv_sink),
    .sees_segment_columns = true,
    .on_start = on_start,
    .on_header = on_header,
    .on_segment = on_segment,
    .on_gap = on_gap,
    .on_block = on_block,
    .on_end = on_end,
    .on_close = on_close,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
