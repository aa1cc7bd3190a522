#include "text/csv_dialect.h"

#include <csv.h>
#include <glib.h>
#include <string.h>

#include "text/csv_cell.h"

enum { WIDTHS = 256, MAX_ROWS = 400, EVIDENT_ROWS = 3 };

/* The head as read with one separator. */
struct trial {
    size_t rows, cells, filled, numbers;
    size_t rows_by_width[WIDTHS]; /* of rows with two or more filled cells; widths share bins */
    size_t numeric_rows;
    size_t points, commas, doubtful_commas; /* numbers by their decimal mark */
};

static void count_cell(void *data, size_t length, void *context)
{
    struct trial *trial = context;
    const char *text = data;
    double value;

    trial->cells++;
    if (length == 0 || trial->rows >= MAX_ROWS)
        return;
    trial->filled++;
    if (number_parse(text, length, '.', &value)) {
        trial->numbers++;
        trial->points += memchr(text, '.', length) && !looks_like_thousands(text, length);
    } else if (number_parse(text, length, ',', &value)) {
        trial->numbers++;
        *(looks_like_thousands(text, length) ? &trial->doubtful_commas : &trial->commas) += 1;
    }
}

static void count_row(int terminator, void *context)
{
    struct trial *trial = context;

    trial->rows_by_width[trial->cells % WIDTHS] += trial->filled >= 2;
    trial->numeric_rows += trial->numbers >= 3;
    trial->rows++;
    trial->cells = trial->filled = trial->numbers = 0;
}

static struct trial try_separator(struct bytes head, char separator)
{
    enum { STEP = 4096 };
    struct trial trial = { 0 };
    struct csv_parser parser;

    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)separator);
    if (memchr(head.data, separator, head.size))
        for (size_t at = 0; at < head.size && trial.rows < MAX_ROWS; at += STEP)
            csv_parse(&parser, head.data + at, MIN(STEP, head.size - at), count_cell, count_row,
                      &trial);
    if (trial.rows < EVIDENT_ROWS) /* a last line without an end counts where little else does */
        csv_fini(&parser, count_cell, count_row, &trial);
    csv_free(&parser);
    return trial;
}

static size_t rows_of_one_width(const struct trial *trial)
{
    size_t most = 0;

    for (size_t width = 0; width < WIDTHS; width++)
        most = MAX(most, trial->rows_by_width[width]);
    return most;
}

/* Rows of numbers count again, to outweigh a long preamble. */
static bool is_better(const struct trial *trial, const struct trial *best, char separator)
{
    if (separator == ' ')
        return trial->numeric_rows > 2 * rows_of_one_width(best);
    return rows_of_one_width(trial) + trial->numeric_rows >
           rows_of_one_width(best) + best->numeric_rows;
}

struct csv_dialect csv_dialect_of(struct bytes head)
{
    struct csv_dialect dialect = { .separator = ',' };
    struct trial best = { 0 };

    /* Commas come late because they also stand in numbers, and spaces because they are in text. */
    for (const char *separator = "\t;|, "; *separator; separator++) {
        struct trial trial = try_separator(head, *separator);

        if (is_better(&trial, &best, *separator)) {
            best = trial;
            dialect.separator = *separator;
        }
    }

    /* Semicolons are what spreadsheets use where the comma is the decimal mark. */
    size_t commas = best.commas + (dialect.separator == ';' ? best.doubtful_commas : 0);

    dialect.decimal_mark = commas > best.points ? ',' : '.';
    dialect.is_evident = best.numeric_rows >= EVIDENT_ROWS ||
                         (best.rows > 1 && rows_of_one_width(&best) == best.rows);
    return dialect;
}
