/* Finds running rigs by the boards that their keepers hold open. So nothing is left on disk by a
 * rig that dies, and only its owner can look. */
#pragma once

#include <glib.h>

#include "base/owned.h"
#include "stage/board.h"

struct sighting {
    int pid; /* of ethoduct run */
    char *path;
    int64_t moment;
    struct board *board; /* a checked copy */
};

/* Sightings of the rigs with this name or process number, or of all for NULL. */
GPtrArray *census_take(const char *which);

/* NULL if the rig has ended. */
struct sighting *census_look_again(const struct sighting *earlier);
void sighting_free(struct sighting *sighting);
DEFINE_OWNED(sighting, sighting_free)
