/* WEKA's ARFF files, dense or sparse. */
#pragma once

#include "table/table.h"

bool arff_is_next(struct text_input *input);

/* Takes over the input. */
struct arff *arff_new(struct text_input *input);
void arff_free(struct arff *arff);

/* Appends each attribute to `columns`, which must last as long as the reader. */
bool arff_read_header(struct arff *arff, GArray *columns, GError **error);

/* A missing value is an empty cell. */
const struct csv_row *arff_next(struct arff *arff, GError **error);
