#include "evaluate/fold_file.h"

#include <math.h>

#include "text/csv_reader.h"

/* Each line's row number and then its folds. */
static bool read_lines(struct csv_reader *reader, GArray *cells, size_t *rows, size_t *repeats,
                       GError **error)
{
    const struct csv_row *line = csv_reader_next(reader, error);

    if (!line)
        return !*error && fail(error, "%s: is empty", csv_reader_name(reader));

    size_t width = csv_row_width(line), row_column = csv_row_find(line, "row");
    char mark = csv_reader_decimal_mark(reader);
    double value;

    *repeats = row_column < width ? width - 1 : width;
    if (*repeats == 0 || cell_number(line->cells[0], mark, &value))
        return fail(error, "%s: needs a first line such as row,r1,r2", csv_reader_name(reader));
    for (uint32_t row = 0; (line = csv_reader_next(reader, error)); row++) {
        size_t first = cells->len;

        if (first + width > PARTITION_MAX_CELLS)
            return fail(error, "%s: has more than %d cells", csv_reader_name(reader),
                        PARTITION_MAX_CELLS);
        g_array_append_val(cells, row);
        ++*rows;
        for (size_t column = 0; column < width; column++) {
            struct csv_cell cell = csv_row_cell(line, column);

            if (!cell_number(cell, mark, &value) || value != floor(value) || value < 0 ||
                value >= DATASET_MAX_ROWS) {
                cell_refuse(cell, column == row_column ? "row" : "fold",
                            "a whole number from 0 to 9999999", error);
                return csv_reader_locate(reader, line, error);
            }

            uint32_t number = (uint32_t)value;

            if (column == row_column)
                g_array_index(cells, uint32_t, first) = number;
            else
                g_array_append_val(cells, number);
        }
    }
    return !*error;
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
    size_t rows = 0, repeats;

    if (!read_lines(reader, cells, &rows, &repeats, error))
        return NULL;

    OWNED(partition) partition = partition_new(rows, repeats, error);

    if (partition && arrange(partition, cells, error))
        return g_steal_pointer(&partition);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}
