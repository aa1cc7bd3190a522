/* A result file that never looks complete before it is. It is written, owner-only, as
 * NAME.partial and takes its name when committed. */
#pragma once

#include <stdio.h>

#include "base/bytes.h"
#include "base/error.h"

struct output_file;

/* NULL or "-" is standard output. Devices and pipes are written directly. */
struct output_file *output_file_open(const char *path, GError **error);

/* Write to it freely: the first failure is kept for output_file_check. */
FILE *output_file_stream(struct output_file *file);

bool output_file_check(const struct output_file *file, GError **error);
bool output_file_commit(struct output_file *file, GError **error);

/* Where the results of an uncommitted file are, or NULL if there are none. */
const char *output_file_partial(struct output_file *file);

/* An uncommitted file stays as NAME.partial, unless it is empty. */
void output_file_close(struct output_file *file);
DEFINE_OWNED(output_file, output_file_close)

/* Writes every byte, waiting as long as it takes. Returns 0 or an errno value. */
int write_fully(int descriptor, struct bytes bytes);

/* Reports the errno value of a failed write. */
bool fail_to_write(GError **error, const char *name, int cause);
