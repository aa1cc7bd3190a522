#include "support/unit.h"

#include "base/random.h"
#include "text/csv_reader.h"

enum { ROWS = 300, COLUMNS = 4 };

/* Gives its text in pieces of random size. */
struct pieces {
    struct byte_source source;
    struct bytes left;
    struct random random;
};

static ssize_t read_piece(struct byte_source *source, uint8_t *buffer, size_t size, GError **error)
{
    struct pieces *self = (struct pieces *)source;
    size_t wanted = 1 + random_below(&self->random, 6000);

    size = MIN(size, MIN(wanted, self->left.size));
    memcpy(buffer, self->left.data, size);
    self->left = (struct bytes){ self->left.data + size, self->left.size - size };
    return (ssize_t)size;
}

static void close_pieces(struct byte_source *source)
{
    g_free(source);
}

static struct csv_reader *reader_of(const char *text, uint64_t seed)
{
    struct pieces *pieces = g_new(struct pieces, 1);

    *pieces = (struct pieces){ { read_piece, close_pieces },
                               { (const uint8_t *)text, strlen(text) },
                               { seed } };
    return csv_reader_new(text_input_from_source(&pieces->source, "test.csv"));
}

static char *random_cell(struct random *random, bool is_quoted)
{
    const char *letters = is_quoted ? "ab,;\t\"\n 1" : "abc123";
    size_t length = random_below(random, random_below(random, 200) ? 12 : 9000);
    GString *cell = g_string_new("a");

    while (cell->len < length)
        g_string_append_c(cell, letters[random_below(random, strlen(letters))]);
    return g_string_free(g_string_append_c(cell, 'z'), FALSE);
}

static void write_table(struct random *random, GString *text, GPtrArray *cells, size_t *lines)
{
    const char *line_end = (const char *[]){ "\n", "\r\n", "\r" }[random_below(random, 3)];
    const char *separator = (const char *[]){ ",", ";", "\t" }[random_below(random, 3)];

    for (size_t row = 0, line = 1; row < ROWS; row++, line++) {
        lines[row] = line;
        for (size_t i = 0; i < COLUMNS; i++) {
            bool is_quoted = row > 20 && random_below(random, 8) == 0;
            char *cell = random_cell(random, is_quoted);
            g_autoptr(GString) written = g_string_new(cell);

            g_string_replace(written, "\"", "\"\"", 0);
            g_string_append_printf(text, is_quoted ? "\"%s\"" : "%s", written->str);
            g_string_append(text, i + 1 < COLUMNS ? separator : line_end);
            line += g_string_replace(written, "\n", "", 0);
            g_ptr_array_add(cells, cell);
        }
    }
}

static void any_table_reads_back_however_it_arrives(void **state)
{
    for (uint64_t seed = 0; seed < 15; seed++) {
        struct random random = { seed };
        g_autoptr(GString) text = g_string_new(seed % 2 ? "\xef\xbb\xbf" : "");
        g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
        size_t lines[ROWS];

        write_table(&random, text, cells, lines);

        OWNED(csv_reader) reader = reader_of(text->str, seed);

        assert_non_null(csv_reader_peek(reader, random_below(&random, ROWS)));
        for (size_t i = 0; i < ROWS; i++) {
            const struct csv_row *row = csv_reader_next(reader, NULL);

            assert_int_equal(row->count, COLUMNS);
            assert_int_equal(row->line, lines[i]);
            for (size_t k = 0; k < COLUMNS; k++)
                assert_string_equal(row->cells[k].text, cells->pdata[i * COLUMNS + k]);
        }
        assert_null(csv_reader_next(reader, NULL));
    }
}

static void assert_refused(const char *text, const char *cause)
{
    OWNED(csv_reader) reader = reader_of(text, 1);
    GError *error = NULL;

    while (csv_reader_next(reader, &error))
        continue;
    assert_error(&error, cause);
}

static void broken_quoting_names_its_line(void **state)
{
    g_autofree char *endless = g_strnfill(CSV_MAX_ROW_BYTES + 10000, ',');

    assert_refused("a,b\n1,2\n3,\"4\n5,6\n", "test.csv:3: a quote is never closed");
    assert_refused("a,b\n1,2\"\n", "test.csv:2: a quote is out of place");
    assert_refused(endless, "over the limit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_table_reads_back_however_it_arrives),
        cmocka_unit_test(broken_quoting_names_its_line),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
