/* A plan as a drawing. */
#pragma once

#include <stdio.h>

#include "pipeline/plan.h"

void graph_text(FILE *out, const struct plan *plan);

/* For Graphviz. */
void graph_dot(FILE *out, const struct plan *plan);
