#include "balance/report.h"

#include "balance/time-spread.h"

MsReport *ms_report_new(const MsBatch *batch, const MsBatch *before) {
  MsReport *report = g_new0(MsReport, 1);
  report->summary = ms_summary_new(batch);
  report->seconds = ms_histogram(MS_MEASURE_SECONDS, batch, before);
  report->hp_left = ms_histogram(MS_MEASURE_HP_LEFT, batch, before);
  report->win_times = ms_batch_dup_win_times(batch);
  report->notable = ms_notable_fights(batch, before);
  report->run = ms_run_report_new(batch, before);
  report->compared = before != NULL;
  report->identical = before != NULL && before->digest == batch->digest;
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++) {
    report->before[measure] = report->changes[measure] = ms_estimate_none();
    if (before != NULL) {
      report->changes[measure] = ms_measure_change(measure, batch, before);
      if (ms_batches_share_time_unit(batch, before) ||
          ms_estimate_is_known(report->changes[measure]))
        report->before[measure] = ms_measure_batch(measure, before);
    }
  }

  const GArray *damage = report->summary->damage;
  bool itemised = before != NULL && before->fight_damage != NULL && batch->fight_damage != NULL;
  report->damage_changes = g_new(MsEstimate, damage->len);
  for (guint i = 0; i < damage->len; i++)
    report->damage_changes[i] =
        itemised ? ms_measure_damage_change(g_array_index(damage, MsShare, i).index, batch, before)
                 : ms_estimate_none();
  return report;
}

void ms_report_free(MsReport *report) {
  ms_summary_free(report->summary);
  g_clear_pointer(&report->run, ms_run_report_unref);
  g_free(report->damage_changes);
  g_array_unref(report->win_times);
  g_free(report);
}
