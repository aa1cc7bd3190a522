/* The accelerometer exports that are known, as a table. */
#pragma once

#include <stdbool.h>

enum acceleration_unit { UNIT_UNKNOWN, UNIT_G, UNIT_MILLI_G, UNIT_METRES, UNIT_SIXTY_FOURTHS };
enum gravity { GRAVITY_UNKNOWN, GRAVITY_INCLUDED, GRAVITY_REMOVED, GRAVITY_ONLY };

/* A unit at the end of a heading's name, as in acc_x_mg. */
#define UNIT_SUFFIX "(m?g|mp?s2)"

/* Every text but the name is a regular expression that ignores case, and may be NULL. Column
 * patterns match a whole heading as heading_of reduces it, with % for the axis. */
struct device {
    const char *name;

    /* How it is recognised: all that are set must match. */
    const char *file;     /* the file's name, without its folder */
    const char *preamble; /* the lines above the table, with commas between cells */
    const char *marker;   /* a column that others lack */
    const char *axes;     /* without this there are no headings: x, y and z follow the time */

    const char *added_axes; /* added to the axes */
    const char *time;       /* where the usual names will not do */
    const char *anchor;     /* a column of dates, for a time column that counts from a reboot */
    bool has_no_time;
    unsigned number_lines; /* lines of the preamble that look like data */
    enum acceleration_unit unit;
    enum gravity gravity;

    /* Facts in the preamble, each in the pattern's first group. */
    const char *start_date, *start_time, *rate, *zone, *date_format;
    const char *epoch; /* the length of one, in a file of summaries */
};

/* The first that matches is taken. Ends with a NULL name. */
extern const struct device devices[];
