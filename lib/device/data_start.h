/* Tells an accelerometer file's data from the titles and headings above it. */
#pragma once

#include "text/csv_reader.h"

/* The numbers and times in a row. */
struct data_values {
    size_t count;
    size_t width; /* the cells up to the last one */
    bool come_first;
};

struct data_values data_values_in(const struct csv_row *row, char mark);

/* The headings that pandas and R make up, 0,1,2 or V1,V2,V3, after any index's empty one. */
bool data_is_numbering(const struct csv_row *row);

/* The first row of data, which stays unread, and how many rows come before it. */
const struct csv_row *data_find(struct csv_reader *reader, size_t *before, GError **error);

/* The next rows as text, with commas between cells and numbers in their plain form. */
char *data_preamble(struct csv_reader *reader, size_t count);

/* Without headings, only its rising shows that the first column is a time and not an axis. */
bool data_may_start_with_time(struct csv_reader *reader, size_t first);
