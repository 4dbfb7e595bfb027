/* A sweep's results as coloured cells with their figures, under headings that stay in view. */
#pragma once

#include "balance/sweep.h"

#include <gtk/gtk.h>

/* A GtkScrollable. Signals: "picked" (guint row), when a row of the sweep is clicked. */
#define MS_TYPE_HEAT_MAP (ms_heat_map_get_type())
G_DECLARE_FINAL_TYPE(MsHeatMap, ms_heat_map, MS, HEAT_MAP, GtkWidget)

/* Borrows the sweep until the next call. */
void ms_heat_map_show(MsHeatMap *self, const MsSweep *sweep, MsMeasure measure);
