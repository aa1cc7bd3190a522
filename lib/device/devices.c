#include "device/devices.h"

#include <stddef.h>

#define SENSOR_LOGGER(app_file)                                                                    \
    .file = "(^|[^a-z])" app_file "[^a-z]*\\.[a-z.]+$", .marker = "secondselapsed", .axes = "%"

#define ACTIGRAPH                                                                                  \
    .name = "ActiGraph", .preamble = "Created By ActiGraph", .unit = UNIT_G,                       \
    .gravity = GRAVITY_INCLUDED, .start_date = "Start Date ([^,\n]+)",                             \
    .start_time = "Start Time ([^,\n]+)", .rate = " at ([\\d.]+) Hz",                              \
    .date_format = "date format (\\S+)", .epoch = "Epoch Period \\S+ (?!0+:00:00)([\\d:]+)"

const struct device devices[] = {
    { ACTIGRAPH, .axes = "accelerometer%" },
    { ACTIGRAPH, .has_no_time = true },
    { .name = "GENEActiv",
      .preamble = "Device Type,GENEActiv",
      .unit = UNIT_G,
      .gravity = GRAVITY_INCLUDED,
      .rate = "Measurement Frequency,([\\d.]+)",
      .zone = "Time Zone,GMT ?([-+][\\d:]+)" },
    { .name = "Empatica E4",
      .preamble = "(?m)^(\\d{10}[.\\d]*),\\1,\\1\n([.\\d]+),\\2,\\2\n\\z",
      .number_lines = 2,
      .has_no_time = true,
      .unit = UNIT_SIXTY_FOURTHS,
      .gravity = GRAVITY_INCLUDED,
      .start_time = "(?m)^(\\d{10}[.\\d]*),",
      .rate = ",([.\\d]+)\n\\z" },
    { .name = "Sensor Logger",
      SENSOR_LOGGER("Accelerometer"),
      .unit = UNIT_METRES,
      .gravity = GRAVITY_REMOVED },
    { .name = "Sensor Logger",
      SENSOR_LOGGER("TotalAcceleration"),
      .unit = UNIT_METRES,
      .gravity = GRAVITY_INCLUDED },
    { .name = "Sensor Logger",
      SENSOR_LOGGER("Gravity"),
      .unit = UNIT_METRES,
      .gravity = GRAVITY_ONLY },
    /* Its unit follows a setting in the app. */
    { .name = "Sensor Logger wrist motion",
      .marker = "rotationratex",
      .axes = "acceleration%",
      .added_axes = "gravity%",
      .gravity = GRAVITY_INCLUDED },
    { .name = "SensorLog",
      .axes = "accelerometeracceleration%",
      .time = "accelerometertimestampsincereboot",
      .anchor = "loggingtime",
      .unit = UNIT_G,
      .gravity = GRAVITY_INCLUDED },
    { .name = "MetaWear", .marker = "epoch?", .time = "epoch?", .axes = "%axis" },
    { .name = "Physics Toolbox", .axes = "gf%", .unit = UNIT_G, .gravity = GRAVITY_INCLUDED },
    { .name = "Physics Toolbox",
      .marker = "at|atotal",
      .axes = "a%",
      .unit = UNIT_METRES,
      .gravity = GRAVITY_REMOVED },
    /* phyphox and most research files */
    { .name = "CSV",
      .axes = "(raw|total|body)?(acc|accel|acceleration|accelerometer)%(axis)?"
              "|%(axis)?(acc|accel|acceleration)" },
    { .name = "CSV", .axes = "(a|axis)?%(axis|g|mg|ms2)?" },
    { .name = "CSV",
      .axes = "(lin|linear|user)(acc|accel|acceleration)%",
      .gravity = GRAVITY_REMOVED },
    { .name = "Axivity",
      .file = "axivity|(^|[^a-z])ax[36]|\\.cwa",
      .unit = UNIT_G,
      .gravity = GRAVITY_INCLUDED },
    { .name = "CSV without headings" },
    { .name = NULL },
};
