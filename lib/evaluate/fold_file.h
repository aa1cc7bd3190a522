/* Folds that a user brings: a CSV file with each row's test fold in each repeat. */
#pragma once

#include "evaluate/folds.h"

/* The columns are `row`, counted from 0, and r1, r2 and so on. Without `row`, lines are in the
 * rows' order. */
struct partition *fold_file_read(const char *path, GError **error);
