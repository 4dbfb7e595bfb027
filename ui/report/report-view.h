/* What thousands of fights of one match-up say, kept up to date as the document changes. It fits a
 * width of 300 pixels and does not scroll by itself. While it is not mapped it runs nothing. */
#pragma once

#include "snapshot/build.h"
#include "ui/widgets/panel.h"

/* Signals:
 *   "replay" (guint64 number)   the designer wants to watch that fight of the match-up and seed */
#define MS_TYPE_REPORT_VIEW (ms_report_view_get_type())
G_DECLARE_FINAL_TYPE(MsReportView, ms_report_view, MS, REPORT_VIEW, MsPanel)

GtkWidget *ms_report_view_new(MsWorkspace *workspace);

/* Copies the match-up, without its extras. NULL and previews empty the report. Giving it the same
 * match-up again costs nothing, and there is no need to after an edit. */
void ms_report_view_set_matchup(MsReportView *self, const MsMatchup *matchup);

/* The seed is 1 until this is called. */
void ms_report_view_set_seed(MsReportView *self, guint64 seed);
