#include "evaluate/fold_file.h"

#include <math.h>
#include <string.h>

#include "text/csv_reader.h"

static const char *const repeat_headings[] = { "r", "repeat", "fold", NULL };

/* Skips titles, and finds the columns of the repeats. */
static bool read_headings(struct csv_reader *reader, size_t *row_column, GArray *repeats,
                          GError **error)
{
    const struct csv_row *line;

    while (repeats->len == 0 && (line = csv_reader_next(reader, error))) {
        *row_column = csv_row_find(line, "row");
        for (size_t column = 0; column < line->count; column++) {
            struct heading heading = heading_of(line->cells[column].text);
            size_t letters = strcspn(heading.name, "0123456789");

            heading.name[letters] = '\0';
            if (g_strv_contains(repeat_headings, heading.name))
                g_array_append_val(repeats, column);
        }
    }
    return repeats->len > 0 ||
           (!*error &&
            fail(error, "%s: has no line of headings such as row,r1,r2", csv_reader_name(reader)));
}

static bool take_number(const struct csv_reader *reader, const struct csv_row *line, size_t column,
                        const char *name, GArray *numbers, GError **error)
{
    struct csv_cell cell = csv_row_cell(line, column);
    double value;

    if (!cell_number(cell, csv_reader_decimal_mark(reader), &value) || value != floor(value) ||
        value < 0 || value >= DATASET_MAX_ROWS) {
        cell_refuse(cell, name, "a whole number from 0 to 9999999", error);
        return csv_reader_locate(reader, line, error);
    }

    uint32_t number = (uint32_t)value;

    g_array_append_val(numbers, number);
    return numbers->len <= PARTITION_MAX_CELLS ||
           fail(error, "%s: has more than %d cells", csv_reader_name(reader), PARTITION_MAX_CELLS);
}

/* Gives each line's row number and then its folds. */
static bool read_lines(struct csv_reader *reader, size_t row_column, const GArray *repeats,
                       GArray *numbers, uint32_t *rows, GError **error)
{
    for (const struct csv_row *line; (line = csv_reader_next(reader, error)); ++*rows) {
        if (row_column == SIZE_MAX)
            g_array_append_val(numbers, *rows);
        else if (!take_number(reader, line, row_column, "row", numbers, error))
            return false;
        for (guint i = 0; i < repeats->len; i++)
            if (!take_number(reader, line, g_array_index(repeats, size_t, i), "of folds", numbers,
                             error))
                return false;
    }
    return !*error && (*rows > 0 || fail(error, "%s: has no rows", csv_reader_name(reader)));
}

/* Folds may be numbered from 1, or with holes. Returns how many there are. */
static size_t renumber(uint32_t *fold_of, size_t rows)
{
    uint32_t highest = 0, count = 0;

    for (size_t row = 0; row < rows; row++)
        highest = MAX(highest, fold_of[row]);

    g_autofree uint32_t *numbers = g_new0(uint32_t, highest + 1);

    for (size_t row = 0; row < rows; row++)
        numbers[fold_of[row]] = 1;
    for (size_t fold = 0; fold <= highest; fold++)
        numbers[fold] = numbers[fold] ? count++ : 0;
    for (size_t row = 0; row < rows; row++)
        fold_of[row] = numbers[fold_of[row]];
    return count;
}

static bool arrange(struct partition *partition, const GArray *cells, GError **error)
{
    size_t rows = partition->rows;
    g_autofree bool *seen = g_new0(bool, rows + 1);

    for (size_t i = 0; i < rows; i++) {
        const uint32_t *line = &g_array_index(cells, uint32_t, i * (partition->repeats + 1));

        if (line[0] >= rows || seen[line[0]])
            return fail(error, "row %u is out of place; give each row from 0 to %zu once", line[0],
                        rows - 1);
        seen[line[0]] = true;
        for (size_t repeat = 0; repeat < partition->repeats; repeat++)
            partition_repeat(partition, repeat)[line[0]] = line[repeat + 1];
    }
    for (size_t repeat = 0; repeat < partition->repeats; repeat++) {
        partition->folds[repeat] = renumber(partition_repeat(partition, repeat), rows);
        if (partition->folds[repeat] < 2)
            return fail(error, "repeat %zu has fewer than two folds", repeat + 1);
    }
    return true;
}

struct partition *fold_file_read(const char *path, GError **error)
{
    struct text_input *input = text_input_open(path, (struct input_watch){ 0 }, error);

    if (!input)
        return NULL;

    OWNED(csv_reader) reader = csv_reader_new(input);
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) repeats = g_array_new(FALSE, FALSE, sizeof(size_t));
    size_t row_column = SIZE_MAX;
    uint32_t rows = 0;

    if (!read_headings(reader, &row_column, repeats, error) ||
        !read_lines(reader, row_column, repeats, cells, &rows, error))
        return NULL;

    OWNED(partition) partition = partition_new(rows, repeats->len, error);

    if (partition && arrange(partition, cells, error))
        return g_steal_pointer(&partition);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}
