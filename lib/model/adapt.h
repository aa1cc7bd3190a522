/* Fits a model to one person. adapt-sink(1) gives the method. */
#pragma once

#include "model/model.h"

/* Whether the model can be adapted; the error follows its name. */
bool model_check_adaptable(const struct model *model, GError **error);

/* `own` was collected with the model's features and classes. After a failure the model is only
 * fit to be freed. */
bool model_adapt(struct model *model, const struct collection *own, int64_t seed,
                 const struct fit_watcher *watcher, GError **error);
