#include "device/devices.h"

#include <stddef.h>

#define SENSOR_LOGGER(app_file)                                                                    \
    .name = "Sensor Logger", .file = "(^|[^a-z])(Watch)?" app_file "(?![a-z]|.*uncalibrated)",     \
    .marker = "secondselapsed", .axes = "%", .unit = UNIT_METRES

#define SENSORLOG(sensor)                                                                          \
    .name = "SensorLog", .time = sensor "timestampsincereboot", .anchor = "loggingtime",           \
    .unit = UNIT_G

/* The wide-range sensor comes first, since the other clips at 2 g. */
#define SHIMMER(sensor)                                                                            \
    .name = "Shimmer", .axes = ".*(" sensor ")%(cal)?", .time = ".*timestamp.*",                   \
    .gravity = GRAVITY_INCLUDED

#define E4_START "(\\d{10}[.\\d]*|\\d{4}-[-\\d]+ [:.\\d]+)"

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
      .preamble = "(?m)^" E4_START ",\\1,\\1\n([.\\d]+),\\2,\\2\n\\z",
      .number_lines = 2,
      .has_no_time = true,
      .unit = UNIT_SIXTY_FOURTHS,
      .gravity = GRAVITY_INCLUDED,
      .start_time = "(?m)^" E4_START ",",
      .rate = ",([.\\d]+)\n\\z" },
    { SENSOR_LOGGER("Accelerometer"), .gravity = GRAVITY_REMOVED },
    { SENSOR_LOGGER("TotalAcceleration"), .gravity = GRAVITY_INCLUDED },
    { SENSOR_LOGGER("Gravity"), .gravity = GRAVITY_ONLY },
    /* Its unit follows a setting in the app. */
    { .name = "Sensor Logger wrist motion",
      .marker = "rotationratex",
      .axes = "acceleration%",
      .added_axes = "gravity%",
      .gravity = GRAVITY_INCLUDED },
    { SENSORLOG("accelerometer"), .axes = "accelerometeracceleration%",
      .gravity = GRAVITY_INCLUDED },
    { SENSORLOG("motion"), .axes = "motionuseracceleration%", .added_axes = "motiongravity%",
      .gravity = GRAVITY_INCLUDED },
    { SHIMMER("accelwr|widerangeaccelerometer") },
    { SHIMMER("accelln|lownoiseaccelerometer") },
    { .name = "MetaWear", .marker = "epoch?", .time = "epoch?", .axes = "%axis" },
    { .name = "Physics Toolbox", .axes = "gf%", .unit = UNIT_G, .gravity = GRAVITY_INCLUDED },
    { .name = "Physics Toolbox",
      .marker = "at|atotal|wx",
      .axes = "a%",
      .unit = UNIT_METRES,
      .gravity = GRAVITY_REMOVED },
    /* phyphox and most research files */
    { .name = "CSV",
      .axes = "(raw|total|body)?(acc|accel|acceleration|accelerometer)%(axis)?" UNIT_SUFFIX
              "?|%(axis)?(acc|accel|acceleration)" },
    { .name = "CSV", .axes = "(a|axis)?%(axis)?" UNIT_SUFFIX "?" },
    { .name = "CSV",
      .axes = "(lin|linear|user)(acc|accel|acceleration)%" UNIT_SUFFIX "?",
      .gravity = GRAVITY_REMOVED },
    { .name = "Axivity",
      .file = "axivity|(^|[^a-z])ax[36]|\\.cwa",
      .unit = UNIT_G,
      .gravity = GRAVITY_INCLUDED },
    { .name = "CSV without headings" },
    { .name = NULL },
};
