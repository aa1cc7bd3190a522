#include "device/capture_options.h"

#include "stage/stage.h"
#include "text/stamp.h"
#include "text/zone.h"

#define FIELD(name) offsetof(struct capture_options, name)

const char *const time_unit_names[] = { "auto", "s", "ms", "us", "ns", NULL };

const struct option_spec capture_option_specs[] = {
    { .name = "unit",
      .type = OPTION_CHOICE,
      .offset = FIELD(unit),
      .value = "UNIT",
      .choices = NAMES("auto", "g", "mg", "m/s2"),
      .help = "the unit of x, y and z" },
    { .name = "counts-per-g",
      .type = OPTION_REAL,
      .offset = FIELD(counts_per_g),
      .min = 1e-6,
      .max = 1e9,
      .help = "instead of a unit: the file holds raw counts, this many to 1 g" },
    { .name = "zero",
      .type = OPTION_TEXT,
      .offset = FIELD(zero),
      .value = "X,Y,Z",
      .help = "the file's values at 0 g, or one value for all three axes" },
    { .name = "gravity",
      .type = OPTION_CHOICE,
      .offset = FIELD(gravity),
      .choices = NAMES("auto", "included", "removed"),
      .help = "whether the values hold gravity" },
    { .name = "columns",
      .type = OPTION_TEXT,
      .offset = FIELD(columns),
      .value = "LIST",
      .help = "what the columns are: in order, as subject,label,t,-,x,y,z; or by heading or "
              "number, as t=Clock,x=4" },
    { .name = "time-unit",
      .type = OPTION_CHOICE,
      .offset = FIELD(time_unit),
      .value = "UNIT",
      .choices = time_unit_names,
      .help = "the unit of a numeric time column" },
    { .name = "date-order",
      .type = OPTION_CHOICE,
      .offset = FIELD(date_order),
      .value = "ORDER",
      .choices = date_order_names,
      .help = "whether 01/02/2024 has the day or the month first" },
    { .name = "tz",
      .type = OPTION_TEXT,
      .offset = FIELD(zone),
      .value = "ZONE",
      .help = "where it was recorded, such as Europe/Paris or -04:00" },
    { .name = "rate",
      .type = OPTION_REAL,
      .offset = FIELD(rate),
      .value = "HZ",
      .min = 0.001,
      .max = 100000,
      .help = "space the rows evenly at this rate, from the first row's time" },
    { .name = "subject",
      .type = OPTION_TEXT,
      .offset = FIELD(subject),
      .value = "NAME",
      .unrecorded = true,
      .help = "the participant" },
    { .name = "visit",
      .type = OPTION_TEXT,
      .offset = FIELD(visit),
      .value = "NAME",
      .unrecorded = true,
      .help = "the occasion" },
    { 0 },
};

bool capture_options_check(const struct capture_options *options, GError **error)
{
    g_autoptr(GTimeZone) zone = options->zone ? zone_open(options->zone, error) : NULL;

    return zone || !options->zone;
}
