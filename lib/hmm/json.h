/* A model as the JSON of ethoduct-hmm(5). */
#pragma once

#include <jansson.h>

#include "hmm/model.h"

#define HMM_FORMAT "ethoduct-hmm"
#define HMM_FORMAT_VERSION 1

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

extern const char *const hmm_emission_kind_names[];

json_t *hmm_to_json(const struct hmm *model);

/* Checks everything, since people write these by hand. */
struct hmm *hmm_from_json(json_t *json, GError **error);
