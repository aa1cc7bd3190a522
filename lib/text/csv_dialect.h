/* Works out how a CSV file was saved, from its first lines. */
#pragma once

#include <stdbool.h>

#include "base/bytes.h"

struct csv_dialect {
    char separator; /* tab, semicolon, bar, comma or space */
    char decimal_mark;
    bool is_evident; /* enough rows agree that more text would not change it */
};

struct csv_dialect csv_dialect_of(struct bytes head);
