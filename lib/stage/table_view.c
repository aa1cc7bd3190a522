#include "stage/table_view.h"

#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { SPACING = 2, NUMBER_WIDTH = 8, TEXT_WIDTH = 10, DATE_WIDTH = 23, ELAPSED_WIDTH = 12 };

struct table_view {
    FILE *out;
    bool on_terminal;
    size_t width;
    const struct header *header;
    struct segment *segment;
    size_t shown; /* columns */
};

struct table_view *table_view_new(FILE *out, bool on_terminal)
{
    struct winsize terminal = { 0 };
    struct table_view *view = g_new0(struct table_view, 1);

    view->out = out;
    view->on_terminal = on_terminal;
    if (on_terminal)
        ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal);
    view->width = terminal.ws_col ? terminal.ws_col : 120;
    return view;
}

void table_view_free(struct table_view *view)
{
    if (view)
        segment_free(view->segment);
    g_free(view);
}

/* The date stands in the first time column only. */
static bool shows_date(const struct table_view *view, size_t index)
{
    return view->segment->clock != CLOCK_KIND_RELATIVE &&
           (index == 0 || view->header->columns[0].type != COLUMN_TIME);
}

static size_t column_width(const struct table_view *view, size_t index)
{
    const struct column *column = &view->header->columns[index];
    size_t width = column->type == COLUMN_TEXT ? TEXT_WIDTH : NUMBER_WIDTH;

    if (column->type == COLUMN_TIME)
        width = shows_date(view, index) ? DATE_WIDTH : ELAPSED_WIDTH;
    for (char **name = column->names; column->type == COLUMN_TEXT && name && *name; name++)
        width = MAX(width, strlen(*name));
    return MAX(width, strlen(column->name));
}

static void show_cell(const struct table_view *view, size_t index, const char *text)
{
    g_autofree char *safe = error_excerpt(text, strlen(text));
    int padding = MAX(0, (int)column_width(view, index) - (int)g_utf8_strlen(safe, -1));
    bool to_left = view->header->columns[index].type == COLUMN_TEXT;
    bool last = index + 1 == view->shown;

    fprintf(view->out, "%*s%s%*s%s", to_left ? 0 : padding, "", safe,
            to_left && !last ? padding : 0, "", last ? "\n" : "  ");
}

static char *format_cell(const struct table_view *view, const struct block *block, size_t index,
                         size_t row)
{
    const struct column *column = &view->header->columns[index];
    double value = block_number(block, index, row, 0);

    if (column->type == COLUMN_TEXT)
        return g_strdup(block_text(block, index, row) ? block_text(block, index, row) : "-");
    if (column->shape[0]) {
        GString *shape = g_string_new(NULL);

        for (size_t i = 0; i < column_rank(column); i++)
            g_string_append_printf(shape, "%c%zu", i ? 'x' : '[', column->shape[i]);
        return g_string_free(g_string_append_c(shape, ']'), FALSE);
    }
    if (isnan(value))
        return g_strdup("-");
    if (column->type == COLUMN_TIME) {
        g_autofree char *text = segment_format_time(view->segment, *block_i64(block, index, row));
        const char *space = strchr(text, ' ');

        return g_strdup(space && !shows_date(view, index) ? space + 1 : text);
    }
    if (column->type != COLUMN_F32 && column->type != COLUMN_F64)
        return g_strdup_printf("%.0f", value);
    if (value != 0 && (fabs(value) < 1e-3 || fabs(value) >= 1e7))
        return g_strdup_printf("%.1e", value);
    return g_strdup_printf("%.*f", fabs(value) < 1e3 ? 3 : 0, value);
}

static void show_fact(const struct table_view *view, const char *name, const char *value)
{
    g_autofree char *safe = value ? error_excerpt(value, strlen(value)) : NULL;

    if (safe)
        fprintf(view->out, "%s%s, ", name, safe);
}

static void show_heading(struct table_view *view)
{
    const struct header *header = view->header;
    g_autofree char *clock = segment_describe_clock(view->segment);
    g_autofree char *safe_clock = error_excerpt(clock, strlen(clock));
    size_t used = column_width(view, 0);

    for (view->shown = 1; view->shown < header->count; view->shown++) {
        used += SPACING + column_width(view, view->shown);
        if (used > view->width)
            break;
    }
    fputs("# ", view->out);
    show_fact(view, attributes_get(header->attributes, "synthetic") ? "synthetic " : "",
              header->schema);
    show_fact(view, "subject ", view->segment->subject);
    show_fact(view, "visit ", view->segment->visit);
    show_fact(view, "", view->segment->source);
    fprintf(view->out, "%s\n", safe_clock);
    if (view->shown < header->count)
        fprintf(view->out, "# %zu more columns do not fit; add | csv-sink to see them\n",
                header->count - view->shown);
    for (size_t i = 0; i < view->shown; i++)
        show_cell(view, i, header->columns[i].name);
}

static void show_gap(const struct table_view *view, const struct gap *gap)
{
    g_autofree char *start = segment_format_time(view->segment, gap->start);
    g_autofree char *end = segment_format_time(view->segment, gap->end);
    g_autofree char *reason = error_excerpt(gap->reason, strlen(gap->reason));

    fprintf(view->out, "# gap from %s to %s: %s\n", start, end, reason);
}

void table_view_show(struct table_view *view, const struct frame *frame)
{
    if (view->on_terminal)
        fputs("\033[K", view->out); /* another stage's progress bar may be on this line */
    if (frame->kind == FRAME_HEADER)
        view->header = frame->header;
    if (frame->kind == FRAME_SEGMENT ||
        (!view->segment && (frame->kind == FRAME_BLOCK || frame->kind == FRAME_GAP))) {
        segment_free(view->segment);
        view->segment = segment_copy(frame->segment ? frame->segment : &(struct segment){ 0 });
        show_heading(view);
    }
    if (frame->kind == FRAME_GAP)
        show_gap(view, &frame->gap);
    for (size_t row = 0; frame->kind == FRAME_BLOCK && row < frame->block->rows; row++)
        for (size_t i = 0; i < view->shown; i++) {
            g_autofree char *text = format_cell(view, frame->block, i, row);

            show_cell(view, i, text);
        }
    fflush(view->out);
}
