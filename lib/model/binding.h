/* Finds a model's features in a stream, or explains why the two do not match. */
#pragma once

#include "model/feature.h"

/* `trained` is the model's header. Returns an array of struct feature in its order, or NULL. */
GArray *bind_features(const struct header *trained, const struct header *in, GError **error);
