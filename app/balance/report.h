/* Everything that is shown about one batch, beside an earlier one. */
#pragma once

#include "balance/distribution.h"
#include "balance/run-report.h"
#include "balance/summary.h"

typedef struct {
  MsSummary *summary;
  MsHistogram seconds, hp_left;
  GArray *win_times; /* see ms_batch_dup_win_times() */
  MsNotable notable;
  MsRunReport *run; /* NULL unless it is a run */

  bool compared;  /* whether there was an earlier batch; if not, the rest are unknown */
  bool identical; /* whether every fight went the same way in both */
  MsEstimate before[MS_N_MEASURES], changes[MS_N_MEASURES];
  MsEstimate *damage_changes; /* one for each of summary->damage */
} MsReport;

/* `before` may be NULL. */
MsReport *ms_report_new(const MsBatch *batch, const MsBatch *before);
void ms_report_free(MsReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsReport, ms_report_free)
