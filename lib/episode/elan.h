/* Writes ELAN's annotation format, EAF 3.0. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/attributes.h"

/* The format's times are 32-bit milliseconds. */
#define ELAN_LATEST ((int64_t)UINT32_MAX)

struct elan_annotation {
    int64_t start, end; /* milliseconds */
    const char *value;
};

struct elan_tier {
    const char *name;
    GArray *annotations; /* in order, and not overlapping */
};

struct elan_document {
    int64_t date;            /* Unix time */
    const char *participant; /* or NULL */
    const char *media;       /* a file's path, or NULL */
    GTree *properties;
    const struct elan_tier *tiers;
    size_t tier_count;
};

/* A failure to write shows on the stream. */
void elan_write(FILE *out, const struct elan_document *document);
