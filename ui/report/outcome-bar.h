/* One bar for all the fights of a report, divided into those won, timed out and lost. */
#pragma once

#include "balance/summary.h"

#include <gtk/gtk.h>

/* `summary` may be NULL, and is not kept. */
void ms_outcome_bar_show(GtkDrawingArea *area, const MsSummary *summary);
