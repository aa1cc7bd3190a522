/* Finds a layout's columns by their headings, or as --columns names them. */
#pragma once

#include "device/layout.h"

bool columns_find_axes(const struct device *device, const struct csv_row *row, size_t *columns);

void columns_forget(struct layout *layout);

void columns_find_others(struct layout *layout, const struct csv_row *headings);

/* Excel saves a long Unix time as 1.70955E+18, but leaves an ISO date or the time elapsed whole. */
void columns_avoid_rounded_times(struct layout *layout, const struct csv_row *headings,
                                 const struct csv_row *first);

bool columns_apply_list(struct layout *layout, const char *list, const struct csv_row *headings,
                        GError **error);

bool columns_refuse_headings(const struct csv_row *headings, GError **error);
