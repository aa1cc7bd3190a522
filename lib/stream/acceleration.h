/* The samples stream of an accelerometer, which every source of one starts from. */
#pragma once

#include "stream/header.h"

enum { ACCELERATION_T, ACCELERATION_X }; /* y and z follow x */

/* t, x, y and z in g, with the gravity attribute. */
struct header *acceleration_header_new(bool has_gravity);
