/* One accelerometer file, read as samples in g whatever device wrote it. */
#pragma once

#include "device/clock.h"
#include "device/scale.h"
#include "text/short_decimals.h"

#define CAPTURE_MAX_G 1e4 /* far past any wearable's range */

struct sample {
    int64_t time;
    float values[3]; /* NaN where missing */

    /* NULL where missing. Valid until the next sample. */
    const char *label, *subject, *visit;
};

struct capture {
    struct csv_reader *reader;
    struct layout layout;
    struct row_clock clock;
    struct scale scale;
    bool is_synthetic;
    size_t cut_line; /* a last line that was cut off and left out, or 0 */

    char mark;
    bool has_texts;
    short_decimal_reader *read_decimals;
    size_t last_run;      /* of plain rows */
    size_t last_decimals; /* of the last column, if every early row has the same; else 0 */
    GString *last_text;   /* the last column of the row before */

    /* A second file that holds the gravity to add, and its samples around the present time. */
    struct capture *gravity;
    struct sample around[2];
    size_t around_count;
};

/* Takes over the input, and reads enough of it to settle its layout, clock and scale. */
struct capture *capture_open(struct text_input *input, const struct capture_options *options,
                             GError **error);
void capture_close(struct capture *capture);
DEFINE_OWNED(capture, capture_close)

/* Takes over `gravity`, whose samples are added to the capture's. */
void capture_add_gravity(struct capture *capture, struct capture *gravity);

/* False at the end, or with an error that names the file and line. */
bool capture_next(struct capture *capture, struct sample *sample, GError **error);
