#include "table/arff.h"

#include <string.h>

#include "text/pattern.h"

struct arff {
    struct text_input *input;
    const GArray *columns;
    GString *line;
    GPtrArray *words;
    GArray *cells;
    struct csv_row row;
    bool after_return;
};

bool arff_is_next(struct text_input *input)
{
    enum { HEAD_BYTES = 1 << 18 };

    if (!text_input_starts_with(input, '%') && !text_input_starts_with(input, '@'))
        return false;
    text_input_hold(input, HEAD_BYTES, NULL);

    struct bytes head = text_input_held(input);
    g_autofree char *text = g_strndup((const char *)head.data, head.size);

    return pattern_matches("(^|[\r\n])[ \t]*@(relation|attribute)\\s", text);
}

struct arff *arff_new(struct text_input *input)
{
    struct arff *arff = g_new0(struct arff, 1);

    arff->input = input;
    arff->line = g_string_new(NULL);
    arff->words = g_ptr_array_new_with_free_func(g_free);
    arff->cells = g_array_new(FALSE, FALSE, sizeof(struct csv_cell));
    return arff;
}

void arff_free(struct arff *arff)
{
    if (!arff)
        return;
    text_input_close(arff->input);
    g_string_free(arff->line, TRUE);
    g_ptr_array_unref(arff->words);
    g_array_unref(arff->cells);
    g_free(arff);
}

static bool refuse(const struct arff *arff, const char *cause, GError **error)
{
    return fail(error, "%s:%zu: %s", text_input_name(arff->input), arff->row.line, cause);
}

static bool read_line(struct arff *arff, GError **error)
{
    g_string_truncate(arff->line, 0);
    arff->row.line++;
    arff->row.is_unfinished = true;
    while (text_input_held(arff->input).size > 0 || text_input_fill(arff->input, error)) {
        char letter = (char)*text_input_held(arff->input).data;
        bool completes_crlf = letter == '\n' && arff->after_return;

        text_input_skip(arff->input, 1);
        arff->after_return = letter == '\r';
        if (letter != '\n' && letter != '\r') {
            g_string_append_c(arff->line, letter);
        } else if (!completes_crlf) {
            arff->row.is_unfinished = false;
            return true;
        }
        if (arff->line->len > CSV_MAX_ROW_BYTES)
            return refuse(arff, "the line is over the limit of 1 MiB", error);
    }
    return arff->line->len > 0 && !*error;
}

/* Words stand between commas and spaces, or within quotes; a brace is a word. */
static void split_words(const char *at, GPtrArray *words)
{
    g_ptr_array_set_size(words, 0);
    while (*(at += strspn(at, " \t,")) && *at != '%') {
        bool is_quoted = *at == '\'' || *at == '"';
        size_t length = is_quoted ? 1 : MAX(1, strcspn(at, " \t,{}%"));

        for (; is_quoted && at[length] && at[length] != *at; length++)
            length += at[length] == '\\' && at[length + 1];

        g_autofree char *word = g_strndup(at + is_quoted, length - is_quoted);

        /* A backslash at the very end has nothing to escape. */
        g_ptr_array_add(words, is_quoted && at[length] ? g_strcompress(word) : g_strdup(word));
        at += length + (is_quoted && at[length]);
    }
}

static char **next_words(struct arff *arff, GError **error)
{
    do {
        if (!read_line(arff, error))
            return NULL;
        split_words(arff->line->str, arff->words);
    } while (arff->words->len == 0);
    g_ptr_array_add(arff->words, NULL);
    return (char **)arff->words->pdata;
}

static bool add_attribute(struct arff *arff, char **words, GArray *columns, GError **error)
{
    size_t count = g_strv_length(words);
    struct table_column column = { .kind = TABLE_NOMINAL };

    for (size_t i = 0; i < count; i++)
        if (!g_utf8_validate(words[i], -1, NULL))
            return refuse(arff, "the line is not UTF-8", error);
    if (count > 4 && strcmp(words[2], "{") == 0 && strcmp(words[count - 1], "}") == 0) {
        column.levels = g_strdupv(words + 3);
        g_clear_pointer(&column.levels[count - 4], g_free);
    } else if (count > 2 && pattern_matches("^(numeric|real|integer)$", words[2])) {
        column.kind = TABLE_NUMBERS;
    } else if (count > 2 && pattern_matches("^(string|date)$", words[2])) {
        column.kind = TABLE_NOTES;
    } else {
        return refuse(arff, "an attribute needs a name and a type: numeric, string, date or {a,b}",
                      error);
    }
    column.name = g_strdup(words[1]);
    g_array_append_val(columns, column);
    return true;
}

bool arff_read_header(struct arff *arff, GArray *columns, GError **error)
{
    arff->columns = columns;
    for (char **words; (words = next_words(arff, error));) {
        if (g_ascii_strcasecmp(*words, "@data") == 0)
            return columns->len > 0 || refuse(arff, "no @attribute comes before @data", error);
        if (g_ascii_strcasecmp(*words, "@relation") == 0)
            continue;
        if (g_ascii_strcasecmp(*words, "@attribute") != 0)
            return refuse(arff, "@attribute or @data should be here", error);
        if (!add_attribute(arff, words, columns, error))
            return false;
    }
    return refuse(arff, "the file ends before @data", error);
}

static void set_cell(struct arff *arff, size_t index, const char *word)
{
    const char *text = strcmp(word, "?") == 0 ? "" : word;

    g_array_index(arff->cells, struct csv_cell, index) = (struct csv_cell){ text, strlen(text) };
}

/* {3 a, 7 b}: what is left out is 0, or a nominal attribute's first value. */
static bool fill_sparse(struct arff *arff, char **words, GError **error)
{
    guint64 index;

    g_array_set_size(arff->cells, arff->columns->len);
    for (size_t i = 0; i < arff->columns->len; i++) {
        char **levels = g_array_index(arff->columns, struct table_column, i).levels;

        set_cell(arff, i, levels ? *levels : "0");
    }
    for (words++; words[0] && words[1]; words += 2) {
        if (!g_ascii_string_to_unsigned(words[0], 10, 0, arff->columns->len - 1, &index, NULL))
            break;
        set_cell(arff, index, words[1]);
    }
    return (g_strcmp0(words[0], "}") == 0 && !words[1]) ||
           refuse(arff, "a sparse row is {INDEX VALUE, ...}, without a weight", error);
}

const struct csv_row *arff_next(struct arff *arff, GError **error)
{
    char **words = next_words(arff, error);
    bool is_sparse = words && strcmp(*words, "{") == 0;

    if (!words || (is_sparse && !fill_sparse(arff, words, error)))
        return NULL;
    if (!is_sparse)
        g_array_set_size(arff->cells, g_strv_length(words));
    for (size_t i = 0; !is_sparse && words[i]; i++)
        set_cell(arff, i, words[i]);
    arff->row.cells = (const struct csv_cell *)(void *)arff->cells->data;
    arff->row.count = arff->cells->len;
    return &arff->row;
}
