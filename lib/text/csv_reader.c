#include "text/csv_reader.h"

#include <csv.h>
#include <string.h>

#include "text/csv_dialect.h"
#include "text/csv_write.h"
#include "text/short_decimals.h"

/* A step's text and cells stay in the first-level cache until they are read. */
enum { STEP_BYTES = 4096, HEAD_BYTES = 1 << 16, MAX_PEEK_BYTES = 4 << 20 };

struct csv_reader {
    /* The rows of the last step, with the start of the row after them. */
    char *text;
    struct csv_cell *cells, *cells_end, *row_start;
    struct csv_row rows[STEP_BYTES + 2];
    size_t capacity, row_count, next_row;

    size_t line;
    int last_terminator;
    bool needs_tidying, ended;
    struct text_input *input;
    struct csv_parser parser;
    struct csv_dialect dialect;
    GError *failure;

    GPtrArray *peeked; /* copies of rows */
    size_t next_peeked, peeked_bytes;
};

/* libcsv builds each cell in our text and goes on after it. A copy would cost a tenth of the time,
 * as it has to wait for the bytes just stored. */
static void add_cell(void *text, size_t length, void *context)
{
    struct csv_reader *reader = context;

    *reader->cells_end++ = (struct csv_cell){ text, length };
    reader->parser.entry_buf += length + 1;
    ((char *)text)[length] = '\0';
}

/* libcsv leaves spaces and line ends within quotes, and an empty cell for each extra space. */
G_GNUC_NO_INLINE static void tidy_cells(struct csv_reader *reader)
{
    struct csv_cell *kept = reader->row_start;

    for (struct csv_cell *cell = reader->row_start; cell < reader->cells_end; cell++) {
        for (const char *at = cell->text; (at = strchr(at, '\n')); at++)
            reader->line++;
        while (cell->length > 0 && g_ascii_isspace(cell->text[cell->length - 1]))
            ((char *)cell->text)[--cell->length] = '\0';
        for (; g_ascii_isspace(*cell->text); cell->length--)
            cell->text++;
        if (cell->length > 0 || reader->dialect.separator != ' ')
            *kept++ = *cell;
    }
    reader->cells_end = kept;
}

static void add_row(int terminator, void *context)
{
    struct csv_reader *reader = context;
    struct csv_row *row = &reader->rows[reader->row_count];
    bool completes_crlf = reader->last_terminator == '\r' && terminator == '\n' &&
                          reader->row_start == reader->cells_end;

    row->line = reader->line;
    if (reader->needs_tidying)
        tidy_cells(reader);
    row->cells = reader->row_start;
    row->count = (size_t)(reader->cells_end - reader->row_start);
    row->is_unfinished = terminator < 0;
    reader->row_count += csv_row_width(row) > 0;
    reader->row_start = reader->cells_end;
    reader->line += !completes_crlf;
    reader->last_terminator = terminator;
}

static void stop(struct csv_reader *reader, const char *cause)
{
    fail(&reader->failure, "%s:%zu: %s", csv_reader_name(reader), reader->line, cause);
    reader->ended = true;
}

/* Moves the unfinished row to the front, with room for a step after it. */
static bool make_room(struct csv_reader *reader)
{
    size_t count = (size_t)(reader->cells_end - reader->row_start);
    const char *open_cell = (char *)reader->parser.entry_buf;
    const char *first = count ? reader->row_start->text : open_cell;
    size_t size = (size_t)(open_cell - first) + reader->parser.entry_pos;
    size_t needed = SHORT_DECIMAL_MARGIN + size + STEP_BYTES + 1;
    bool must_grow = needed > reader->capacity;
    g_autofree char *old_text = must_grow ? reader->text : NULL;
    g_autofree struct csv_cell *old_cells = must_grow ? reader->cells : NULL;

    if (size > CSV_MAX_ROW_BYTES)
        return false;
    if (must_grow) {
        reader->capacity = 2 * needed;
        reader->text = g_malloc0(reader->capacity);
        reader->cells = g_new(struct csv_cell, reader->capacity);
    }

    char *start = memmove(reader->text + SHORT_DECIMAL_MARGIN, first, size);

    for (size_t i = 0; i < count; i++)
        reader->cells[i] = (struct csv_cell){ start + (reader->row_start[i].text - first),
                                              reader->row_start[i].length };
    reader->parser.entry_buf = (unsigned char *)start + (open_cell - first);
    reader->parser.entry_size = reader->parser.entry_pos + STEP_BYTES + 1;
    reader->row_start = reader->cells;
    reader->cells_end = reader->cells + count;
    reader->row_count = reader->next_row = 0;
    return true;
}

static void finish(struct csv_reader *reader)
{
    reader->ended = true;
    if (reader->failure || text_input_was_stopped(reader->input) ||
        csv_fini(&reader->parser, add_cell, add_row, reader) == 0)
        return;
    if (memchr(reader->parser.entry_buf, '\n', reader->parser.entry_pos)) {
        stop(reader, "a quote is never closed");
    } else { /* cut off within the quotes */
        csv_set_opts(&reader->parser, 0);
        csv_fini(&reader->parser, add_cell, add_row, reader);
    }
}

static void step(struct csv_reader *reader)
{
    if (!make_room(reader)) {
        stop(reader, "a row is over the limit of 1 MiB; is a quote left open, or is this not CSV?");
        return;
    }
    if (text_input_held(reader->input).size == 0 &&
        !text_input_fill(reader->input, &reader->failure)) {
        finish(reader);
        return;
    }

    struct bytes held = text_input_held(reader->input);
    size_t size = MIN(held.size, STEP_BYTES);

    reader->needs_tidying |= reader->dialect.separator == ' ' || memchr(held.data, '"', size);
    if (csv_parse(&reader->parser, held.data, size, add_cell, add_row, reader) != size)
        stop(reader, "a quote is out of place; write it twice, within a quoted cell");
    text_input_skip(reader->input, size);
}

static const struct csv_row *parse_row(struct csv_reader *reader)
{
    while (reader->next_row == reader->row_count) {
        if (reader->ended)
            return NULL;
        step(reader);
    }

    const struct csv_row *row = &reader->rows[reader->next_row++];

    if (row->cells->text[0] != '#' || !g_str_has_prefix(row->cells->text, CSV_PARTIAL_MARK))
        return row;
    reader->line = row->line;
    reader->next_row = reader->row_count;
    stop(reader, "the file was written from a failed stream; delete this line to use its rows");
    return NULL;
}

struct csv_reader *csv_reader_new(struct text_input *input)
{
    struct csv_reader *reader = g_new0(struct csv_reader, 1);

    reader->input = input;
    reader->line = 1;
    reader->peeked = g_ptr_array_new_with_free_func(g_free);
    reader->text = g_malloc(1);
    reader->cells = reader->cells_end = reader->row_start = g_new(struct csv_cell, 1);
    for (bool more = true; more;) {
        struct bytes head = text_input_held(input);

        head.size = MIN(head.size, HEAD_BYTES);
        reader->dialect = csv_dialect_of(head);
        more = head.size < HEAD_BYTES &&
               !(reader->dialect.is_evident && text_input_is_idle(input)) &&
               text_input_fill(input, NULL);
    }
    csv_init(&reader->parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    reader->parser.entry_buf = (unsigned char *)reader->text;
    csv_set_delim(&reader->parser, (unsigned char)reader->dialect.separator);
    return reader;
}

void csv_reader_free(struct csv_reader *reader)
{
    if (!reader)
        return;
    text_input_close(reader->input);
    g_ptr_array_unref(reader->peeked);
    g_clear_error(&reader->failure);
    g_free(reader->text);
    g_free(reader->cells);
    g_free(reader);
}

const struct csv_row *csv_reader_next(struct csv_reader *reader, GError **error)
{
    if (reader->next_peeked < reader->peeked->len)
        return reader->peeked->pdata[reader->next_peeked++];

    const struct csv_row *row = parse_row(reader);

    if (!row)
        csv_reader_check(reader, error);
    return row;
}

size_t csv_reader_at_hand(const struct csv_reader *reader, const struct csv_row **rows)
{
    *rows = &reader->rows[reader->next_row];
    return reader->next_peeked < reader->peeked->len ? 0 : reader->row_count - reader->next_row;
}

void csv_reader_skip(struct csv_reader *reader, size_t count)
{
    reader->next_row += count;
}

static void keep_copy(struct csv_reader *reader, const struct csv_row *row)
{
    const struct csv_cell *last = &row->cells[row->count - 1];
    size_t text_size = (size_t)(last->text - row->cells->text) + last->length + 1;
    size_t size = sizeof *row + row->count * sizeof *last + text_size;
    struct csv_row *copy = g_malloc(size);
    struct csv_cell *cells = (struct csv_cell *)(copy + 1);
    const char *text = memcpy(cells + row->count, row->cells->text, text_size);

    for (size_t i = 0; i < row->count; i++)
        cells[i] = (struct csv_cell){ text + (row->cells[i].text - row->cells->text),
                                      row->cells[i].length };
    *copy = *row;
    copy->cells = cells;
    g_ptr_array_add(reader->peeked, copy);
    reader->peeked_bytes += size;
}

const struct csv_row *csv_reader_peek(struct csv_reader *reader, size_t ahead)
{
    while (reader->next_peeked + ahead >= reader->peeked->len) {
        const struct csv_row *row =
            reader->peeked_bytes < MAX_PEEK_BYTES ? parse_row(reader) : NULL;

        if (!row)
            return NULL;
        keep_copy(reader, row);
    }
    return reader->peeked->pdata[reader->next_peeked + ahead];
}

bool csv_reader_would_wait(const struct csv_reader *reader, size_t ahead)
{
    return reader->next_peeked + ahead >= reader->peeked->len &&
           reader->next_row == reader->row_count && text_input_held(reader->input).size == 0 &&
           text_input_is_idle(reader->input);
}

bool csv_reader_check(const struct csv_reader *reader, GError **error)
{
    return !reader->failure || fail(error, "%s", reader->failure->message);
}

const char *csv_reader_name(const struct csv_reader *reader)
{
    return text_input_name(reader->input);
}

const struct text_input *csv_reader_input(const struct csv_reader *reader)
{
    return reader->input;
}

char csv_reader_decimal_mark(const struct csv_reader *reader)
{
    return reader->dialect.decimal_mark;
}

bool csv_reader_locate(const struct csv_reader *reader, const struct csv_row *row, GError **error)
{
    g_prefix_error(error, "%s:%zu: ", csv_reader_name(reader), row->line);
    return false;
}

bool csv_row_is_comment(const struct csv_row *row)
{
    const char *text = row->cells->text;

    return g_str_has_prefix(text, "```") ||
           (*text == '#' && (text[1] == ' ' || csv_row_width(row) == 1));
}

size_t csv_row_find(const struct csv_row *row, const char *names)
{
    size_t found = SIZE_MAX;
    const char *best = NULL;
    g_autofree char *list = g_strconcat("|", names, "|", NULL);

    for (size_t i = 0; i < row->count; i++) {
        struct heading heading = heading_of(row->cells[i].text);
        char needle[sizeof heading.name + 2];

        g_snprintf(needle, sizeof needle, "|%s|", heading.name);

        const char *place = *heading.name ? strstr(list, needle) : NULL;

        if (place && (!best || place < best)) {
            best = place;
            found = i;
        }
    }
    return found;
}
