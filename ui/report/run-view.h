/* The part of the report that only a run has: where runs end, the party along the way, and
 * drops. */
#pragma once

#include "balance/report.h"

#include <gtk/gtk.h>

/* Signals: "replay" (guint number), when the designer wants to watch that run. */
#define MS_TYPE_RUN_VIEW (ms_run_view_get_type())
G_DECLARE_FINAL_TYPE(MsRunView, ms_run_view, MS, RUN_VIEW, GtkWidget)

/* It hides itself unless `report`, which may be NULL, is of a run. */
void ms_run_view_show(MsRunView *self, const MsReport *report);
