/* A lossy copy of a stream for monitors, which never makes the writer wait. */
#pragma once

#include "link/link.h"
#include "stream/frame.h"

struct tap;

struct tap *tap_open(const struct link_settings *settings, GError **error);
void tap_put(struct tap *tap, const struct frame *frame);

/* Gives the monitors up to a second to take the end. */
void tap_close(struct tap *tap);
